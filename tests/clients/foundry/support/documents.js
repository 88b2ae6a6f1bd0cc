/** Actors and items as a browser sees them: live views of the world's data. */

/** As Foundry updates a document: dots nest, objects merge, and lists are replaced. */
export function merge(target, changes) {
  for (const [path, value] of Object.entries(changes)) {
    const [key, ...rest] = path.split(".");
    const inner = rest.length ? { [rest.join(".")]: value } : value;
    target[key] = inner?.constructor === Object ? merge(target[key] ?? {}, inner) : inner;
  }
  return target;
}

/** Unless it is told not to, Foundry drops from an update whatever is stored already. */
function differing(source, changes, { diff = true }) {
  const stored = (path) => path.split(".").reduce((parent, key) => parent?.[key], source);
  return Object.fromEntries(Object.entries(changes).filter(([path, value]) => !diff || stored(path) !== value));
}

function flattened(changes, prefix = "") {
  return Object.entries(changes).flatMap(([key, value]) =>
    value?.constructor === Object ? flattened(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

export const [SECRET, HOSTILE, NEUTRAL, FRIENDLY] = [-2, -1, 0, 1];

/** Only a character's token is linked and friendly. Most mounts come hostile, as any monster does. */
export function prototypeToken({ name, type, prototypeToken: own }) {
  const actorLink = type === "character";
  return { name, actorLink, disposition: actorLink ? FRIENDLY : HOSTILE, ...own };
}

export function itemDocument(browser, actor, source) {
  const { itemClass } = browser.foundry.system;
  return Object.assign(Object.create(itemClass ? itemClass(browser.CONFIG).prototype : {}), structuredClone(source), {
    id: source._id,
    actor,
    uuid: `${actor.uuid}.Item.${source._id}`,
    clone: (changes) => itemDocument(browser, actor, merge(structuredClone(source), changes)),
    // Only the browser that makes a change hears `preUpdateItem`, whose listeners may add to it.
    async update(given) {
      const changes = merge({}, given);
      browser.call("preUpdateItem", this, changes, {}, browser.id);
      const sent = differing(source, Object.fromEntries(flattened(changes)), {});
      await browser.overtakers.shift()?.();
      await browser.write(() => merge(source, sent));
      const heard = (each) =>
        each.call("updateItem", each.actor(actor._source).items.get(this.id), changes, {}, browser.id);
      await Promise.all(browser.foundry.browsers.flatMap(heard));
    },
    async delete() {
      let heard;
      await browser.write(() => (heard = browser.foundry.deleteItem(actor._source, source, browser)));
      await heard;
    },
  });
}

export function actorDocument(browser, source) {
  const { prepare, derive, statuses, updating, updated } = browser.foundry.system;
  const actor = {
    _source: source,
    id: source._id,
    uuid: `Actor.${source._id}`,
    name: source.name,
    type: source.type,
    img: source.img,
    prototypeToken: prototypeToken(source),
    _stats: { compendiumSource: null, ...source._stats },
    hasPlayerOwner: source.type !== "npc",
    isOwner: browser.gm || browser.owns.includes(source),
    get flags() {
      return source.flags;
    },
    get system() {
      const { primaryVehicle, ...prepared } = prepare?.(source, browser.foundry) ?? {};
      return { ...merge(structuredClone(source.system), prepared), primaryVehicle };
    },
    get statuses() {
      return new Set([...source.statuses, ...(statuses?.(source) ?? [])]);
    },
    get items() {
      const items = source.items.map((item) => itemDocument(browser, actor, item));
      return Object.assign(items, { get: (id) => items.find((item) => item.id === id) });
    },
    // A token that isn't linked has a copy of the actor, with changes of its own.
    getDependentTokens: () =>
      browser.foundry.tokens
        .filter(({ actorId }) => actorId === source._id)
        .map(({ _id, scene, name, disposition, actorLink, delta }) => ({
          uuid: `Scene.${scene}.Token.${_id}`,
          parent: { id: scene, name: scene },
          name,
          disposition,
          actorLink,
          actor: actorLink
            ? actor
            : Object.assign(actorDocument(browser, merge(structuredClone(source), delta)), { isToken: true }),
        })),
    hasCondition: (slug) => source.statuses.includes(slug),

    async update(changes, options = {}) {
      const { items = [], ...given } = JSON.parse(JSON.stringify(changes));
      const own = differing(source, given, options);
      const before = actor.system;
      updating?.(source, changes, options);
      if (items.length) await browser.overtakers.shift()?.();
      await browser.write(() => {
        const lost = items.length ? browser.foundry.tears.shift() : undefined;
        if (lost !== "actor") merge(source, own);
        for (const item of lost === "items" ? [] : items)
          merge(
            source.items.find(({ _id }) => _id === item._id),
            item,
          );
        if (lost) browser.crash();
      }, "updateActor");
      // The system's own follow-up isn't awaited.
      updated?.(browser, source, own, before);
    },

    createEmbeddedDocuments: (_name, items) =>
      browser.write(() => items.map((item) => browser.foundry.addItem(source, item))),

    toggleStatusEffect: (id, { active }) =>
      browser.write(
        () => (source.statuses = [...source.statuses.filter((other) => other !== id), ...(active ? [id] : [])]),
        active ? "createActiveEffect" : "deleteActiveEffect",
      ),
  };
  return Object.assign(actor, derive?.(source, browser.foundry));
}
