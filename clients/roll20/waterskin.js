// Waterskin for Roll20. Paste this whole file into a new Mod script, then type !waterskin in the chat.
// A Mod has no network, so the game master carries one line each way. clients/js/src/roll20.js is the other half.

on("ready", () => {
  const FORMAT = "1";
  /** @type {Record<string, string[]>} */
  const USUAL_NAMES = {
    rations: ["Rations"],
    water: ["Water"],
    exhaustion: ["exhaustion_level", "Exhaustion"],
    damage: ["hp", "hit_points"],
    surges: ["surges"],
    con: ["constitution"],
    con_save: ["constitution_save_bonus"],
    con_mod: ["constitution_mod", "constitution_modifier"],
  };
  const GOODS = { rations: { item: "ration" }, water: { item: "water", unit: "pint" } };
  // A house rule's other tracks may count up or down on a sheet, so they are only whispered.
  const TOTALS = ["exhaustion", "damage", "surges"];
  const TOP_OF_EXHAUSTION = 6;
  const HELP = [
    "To update the sheets, paste a party's line from Waterskin here.",
    "!waterskin export: the line that tells Waterskin what the sheets hold.",
    "!waterskin set: where each value is kept on a sheet.",
  ];

  state.Waterskin = state.Waterskin || { names: {}, parties: {}, links: {} };
  const memory = /** @type {Memory} */ (state.Waterskin);

  // Commands wait their turn, or a line pasted twice could be applied twice.
  let queue = Promise.resolve();
  on("chat:message", ({ type, content, playerid }) => {
    const [command, ...words] = type === "api" ? content.trim().split(/\s+/) : [""];
    if (command.toLowerCase() !== "!waterskin") return;
    if (!playerIsGM(playerid)) return sendChat("Waterskin", "Only a game master can use Waterskin.");
    // An error that escapes a Mod stops every script in the game.
    queue = queue.then(() => obey(words)).then(whisper, (error) => whisper([`That failed: ${error}`]));
  });

  /**
   * @param {string[]} words
   * @returns {Promise<string[]>} The answer's lines.
   */
  async function obey([first = "", ...rest]) {
    const [, kind, format, word] = /^(party|sheets)(\d+)x(.*)/.exec(first + rest.join("")) || [];
    if (kind === "sheets") return refusal("That is an export. It goes into Waterskin, not into this chat.");
    if (kind && format !== FORMAT) return refusal("That line needs a newer script. Install your server's own.");
    if (kind) return paste(word);
    switch (first.toLowerCase()) {
      case "export":
        return exportSheets();
      case "set":
        return setNames(rest);
      case "follow":
        memory.parties = {};
        for (const [id, { seen }] of Object.entries(memory.links)) memory.links[id] = { seen };
        return ["The sheets will carry on with the next party that names them. Paste its line now."];
      case "forget":
        Object.assign(memory, { parties: {}, links: {} });
        return ["The sheets will start afresh with a new party. Paste its line now."];
      default:
        return first && first.toLowerCase() !== "help" ? refusal("That is cut off, or no command.", ...HELP) : HELP;
    }
  }

  /** @param {string} word */
  async function paste(word) {
    const body = word.slice(0, -8);
    if (!body || checksum(body) !== word.slice(-8)) return refusal("That line is cut off or altered. Copy it again.");
    /** @type {PartyLine} */
    const party = JSON.parse(decodeURIComponent(body.replace(/Z/g, "%")));
    const last = memory.parties[party.id];
    if (last && party.version < last.version) return refusal("That line is older than the last one. Copy a new one.");

    const found = findCharacters(party);
    for (const { member, id } of found) {
      const other = id && memory.links[id]?.party;
      if (other && other !== party.id) {
        return refusal(
          `The sheet of ${member.name} belongs to the party ${memory.parties[other].name}.`,
          "After a split, a merge or an import, type !waterskin follow. For a new party, type !waterskin forget.",
        );
      }
    }
    const linked = found.every(({ id }) => !id || memory.links[id]?.party === party.id);
    if (last?.version === party.version && last.finished && linked) return refusal("That line is already applied.");

    memory.parties[party.id] = party;
    for (const [id, { party: its, seen }] of Object.entries(memory.links)) {
      if (its === party.id && !found.some((each) => each.id === id)) memory.links[id] = { seen };
    }
    const report = [`${party.name}, day ${party.day + 1}.`, ...(party.today || [])];
    let finished = true;
    for (const { member, id, trouble } of found) {
      const notes = [`${member.name}: ${member.summary}`];
      if (id) finished = (await pull(party, member, id, notes)) && finished;
      report.push([...notes, trouble].join(" ").trim());
    }
    memory.parties[party.id].finished = finished;
    return report;
  }

  /**
   * @param {{ id: string }} party
   * @param {{ id: string }} member
   * @returns {(character: { id: string }) => boolean}
   */
  function linkedTo(party, member) {
    return ({ id }) => memory.links[id]?.party === party.id && memory.links[id].member === member.id;
  }

  /**
   * A member's character is the one that the party names, or the one that it was before, or its only namesake.
   * @param {PartyLine} party
   * @returns {{ member: MemberLine, id?: string, trouble?: string }[]}
   */
  function findCharacters(party) {
    const characters = findObjs({ _type: "character" });
    const known = party.members.map(
      (member) => characters.find(({ id }) => id === member.character) || characters.find(linkedTo(party, member)),
    );
    const taken = new Set();
    return party.members.map((member, index) => {
      const own = known[index];
      const namesakes = characters.filter((each) => alike(each.get("name"), member.name) && !known.includes(each));
      const matches = (own ? [own] : namesakes).filter((each) => !taken.has(each));
      if (matches.length > 1) return { member, trouble: "Several characters have this name. Rename all but one." };
      if (!matches.length) return { member, trouble: "No character has this name." };
      taken.add(matches[0]);
      return { member, id: matches[0].id };
    });
  }

  /**
   * Applies what a sheet hasn't seen of the running totals, and says so in `notes`.
   * @param {PartyLine} party
   * @param {MemberLine} member
   * @param {string} id
   * @param {string[]} notes
   * @returns {Promise<boolean>} False if the same line could do more once the sheet is mended.
   */
  async function pull(party, member, id, notes) {
    memory.links[id] = { seen: memory.links[id]?.seen || {}, party: party.id, member: member.id };
    const { seen } = memory.links[id];
    let finished = true;
    for (const what of Object.keys(GOODS)) {
      const drawn = party.drawn?.[lineId(id, what)];
      if (drawn === undefined) continue;
      // With the count forgotten, taking it all again would charge the sheet twice.
      if (!(what in seen)) seen[what] = Math.trunc(drawn);
      const owed = Math.trunc(drawn - seen[what]);
      if (!owed) continue;
      const field = await findField(id, what);
      const part = field ? Math.min(owed, Math.max(field.value, 0)) : Number.NaN;
      if (field && !Number.isNaN(part)) {
        if (part) notes.push(await change(id, what, field, field.value - part));
        seen[what] += part;
      } else {
        notes.push(`The sheet has no number in ${namesOf(what).join(" or ")}, so that must wait.`);
        finished = false;
      }
    }
    for (const [what, total] of Object.entries(member.applied)) {
      const unseen = total - (seen[what] || 0);
      if (!unseen || !TOTALS.includes(what)) continue;
      notes.push(await applyTotal(id, what, what === "exhaustion" ? unseen : -unseen));
      // All of it, even if the sheet had no room: a level that a long rest removed first mustn't go again later.
      seen[what] = total;
    }
    return finished;
  }

  /**
   * @param {string} id
   * @param {string} what
   * @param {number} step
   */
  async function applyTotal(id, what, step) {
    const field = await findField(id, what);
    if (!field || Number.isNaN(field.value)) {
      return `BY HAND: ${step > 0 ? "raise" : "lower"} ${labelOf(what)} by ${Math.abs(step)}.`;
    }
    const top = what === "exhaustion" ? TOP_OF_EXHAUSTION : Number(await field.max?.()) || Number.POSITIVE_INFINITY;
    const within = Math.min(Math.max(field.value + step, Math.min(field.value, 0)), Math.max(top, field.value));
    return change(id, what, field, within);
  }

  /**
   * A write that didn't hold is left to the game master. Trying again later could apply it twice.
   * @param {string} id
   * @param {string} what
   * @param {Field} field
   * @param {number} exact
   */
  async function change(id, what, field, exact) {
    const value = rounded(exact);
    await attempt(() => field.write(value));
    const held = (await findField(id, what))?.value === value;
    return held ? `(${labelOf(what)} ${field.value} to ${value})` : `BY HAND: set ${labelOf(what)} to ${value}.`;
  }

  async function exportSheets() {
    const report = [];
    // By the clock, so that it still rises in a copy of the game, or when the script's memory is lost.
    memory.sequence = Math.max(Date.now(), (memory.sequence || 0) + 1);
    for (const party of Object.values(memory.parties)) {
      /** @type {SheetsLine} */
      const sheets = { id: party.id, sequence: memory.sequence, lines: party.drawn ? [] : undefined, members: [] };
      report.push(`${party.name}:`);
      for (const member of party.members) {
        const character = findObjs({ _type: "character" }).find(linkedTo(party, member));
        if (!character) sheets.members.push({ id: member.id });
        const notes = character ? await push(member, character.id, sheets) : ["no sheet"];
        report.push(`${member.name}: ${notes.join(", ") || "nothing found"}.`);
      }
      const body = encodeURIComponent(JSON.stringify(sheets).replace(/Z/g, "\\u005a")).replace(
        /[^A-Za-z0-9]/g,
        (sign) => (sign === "%" ? "Z" : `Z${sign.charCodeAt(0).toString(16)}`),
      );
      report.push("Copy this into Waterskin:", `sheets${FORMAT}x${body}${checksum(body)}`);
    }
    return report.length ? report : ["Paste a party's line from Waterskin first, so that its sheets are known."];
  }

  /**
   * Adds one sheet to `sheets`, and says what it holds.
   * @param {MemberLine} member
   * @param {string} id
   * @param {SheetsLine} sheets
   */
  async function push(member, id, sheets) {
    const { seen } = memory.links[id];
    /** @type {string[]} */
    const notes = [];
    /** @param {string} what */
    const read = async (what) => {
      const field = await findField(id, what);
      if (field && Number.isNaN(field.value)) throw `${member.name}'s ${labelOf(what)} must be a number. Mend it.`;
      if (field || what in GOODS) notes.push(`${labelOf(what)} ${field ? field.value : "not found"}`);
      return field?.value;
    };
    for (const [what, goods] of sheets.lines ? Object.entries(GOODS) : []) {
      const quantity = await read(what);
      if (quantity === undefined && !(what in seen)) continue;
      seen[what] = seen[what] || 0;
      const line = { id: lineId(id, what), owner: member.id, quantity: Math.max(quantity || 0, 0), seen: seen[what] };
      sheets.lines?.push({ ...line, ...goods });
    }
    /** @type {Record<string, number | undefined>} */
    const stats = {};
    for (const stat of member.stats) stats[stat] = await read(stat);
    const exhaustion = "exhaustion" in member.applied ? await read("exhaustion") : undefined;
    sheets.members.push({ id: member.id, stats, exhaustion, seen: exhaustion === undefined ? 0 : seen.exhaustion });
    return notes;
  }

  /**
   * The first of a value's names that the sheet has: in its inventory, as an attribute, or as a 2024 sheet's value.
   * @param {string} id
   * @param {string} what
   * @returns {Promise<Field | undefined>}
   */
  async function findField(id, what) {
    for (const name of namesOf(what)) {
      const stacks = [...rowsCalled(id, name), ...recordsCalled(id, name)];
      if (stacks.length) return together(stacks);
      const attribute = attributeOf(id, name);
      const blank = !String(attribute?.get("current")).trim();
      if (attribute && (!blank || what in GOODS || what === "exhaustion")) return fieldOf(attribute);
    }
    if (typeof getSheetItem !== "function" || typeof setSheetItem !== "function") return undefined;
    for (const item of namesOf(what).flatMap((name) => [name, `user.${name}`])) {
      const value = String((await attempt(() => getSheetItem(id, item))) ?? "");
      const max = () => attempt(() => getSheetItem(id, item, "max"));
      if (value) return { value: Number(value), write: (to) => setSheetItem(id, item, to), max };
    }
  }

  /**
   * The 2014 sheet's inventory. An item dropped from the compendium has no count, and the sheet takes that as 1.
   * @type {(id: string, name: string) => Field[]}
   */
  const rowsCalled = (id, name) =>
    findObjs({ _type: "attribute", _characterid: id })
      .filter((row) => /^repeating_inventory_.+_itemname$/i.test(row.get("name")) && isItem(row.get("current"), name))
      .map((row) => {
        const blank = { _characterid: id, name: row.get("name").replace(/name$/i, "count") };
        const count = attributeOf(id, blank.name);
        return count ? fieldOf(count) : { value: 1, write: (to) => fieldOf(createObj("attribute", blank)).write(to) };
      });

  /**
   * The 2024 sheet gives no name to an item or to exhaustion. They are records in one attribute, `store`.
   * @type {(id: string, name: string) => Field[]}
   */
  function recordsCalled(id, name) {
    const store = attributeOf(id, "store");
    const kept = () => store?.get("current");
    const copy = () => JSON.parse(typeof kept() === "string" ? String(kept()) : JSON.stringify(kept()));
    if (!store || !JSON.stringify(kept())?.includes("integrants")) return [];
    return Object.entries(copy().integrants?.integrants || {}).flatMap(([key, record]) => {
      const isLevel = record?.type === "Exhaustion" && alike(name, "Exhaustion");
      if (!isLevel && !(record?.type === "Item" && record._enabled !== false && isItem(record.name, name))) return [];
      const write = (/** @type {number} */ to) => {
        const next = copy();
        Object.assign(next.integrants.integrants[key], isLevel ? { value: to, _active: to > 0 } : { quantity: to });
        store.setWithWorker({ current: typeof kept() === "string" ? JSON.stringify(next) : next });
      };
      return [{ value: Number(isLevel ? (record.value ?? 0) : (record.quantity ?? 1)), write }];
    });
  }

  /** @type {(stacks: Field[]) => Field} A gain goes on the first stack, and a loss empties them in order. */
  function together(stacks) {
    const value = rounded(stacks.reduce((sum, stack) => sum + stack.value, 0));
    const write = (/** @type {number} */ to) => {
      let step = to - value;
      for (const stack of stacks) {
        const part = rounded(Math.max(step, -Math.max(stack.value, 0)));
        if (part) stack.write(rounded(stack.value + part));
        step -= part;
      }
    };
    return { value, write };
  }

  /** @type {(attribute: Roll20Object) => Field} */
  const fieldOf = (attribute) => ({
    value: Number(attribute.get("current")),
    write: (current) => attribute.setWithWorker({ current }),
    max: () => attribute.get("max"),
  });

  /** @param {string[]} words */
  function setNames([word = "", ...rest]) {
    const [what, values] = [word.toLowerCase(), Object.keys(USUAL_NAMES)];
    if (what && !values.includes(what)) return refusal(`The values to set are ${values.join(", ")}.`);
    const names = rest.join(" ").split(",");
    if (what) memory.names[what] = names.map((name) => name.trim()).filter(Boolean);
    return [
      ...values.map((each) => `${each}: ${namesOf(each).join(", ")}`),
      "To change one, give its names: !waterskin set rations other_resource, Trail food",
    ];
  }

  /** @param {string} what */
  const namesOf = (what) => (memory.names[what]?.length ? memory.names[what] : USUAL_NAMES[what] || [what]);
  /** @param {string} what */
  const labelOf = (what) => ({ water: "pints of water", damage: "hit points" })[what] || what;
  /** @type {(id: string, what: string) => string} */
  const lineId = (id, what) => `roll20.${id}.${what}`;
  /** @type {(one: unknown, other: string) => boolean} */
  const alike = (one, other) => String(one).trim().toLowerCase() === other.trim().toLowerCase();
  /** @type {(item: unknown, name: string) => boolean} */
  const isItem = (item, name) => ["", " (1 day)", " (pint)", " (pints)"].some((end) => alike(item, name + end));
  /** @type {(id: string, name: string) => Roll20Object | undefined} */
  const attributeOf = (id, name) =>
    findObjs({ _type: "attribute", _characterid: id }).find((each) => alike(each.get("name"), name));
  const rounded = (/** @type {number} */ amount) => Number(amount.toFixed(6));
  /** @type {(...why: string[]) => string[]} */
  const refusal = (...why) => ["Nothing has changed.", ...why];

  /**
   * The 2024 sheet may throw for a name that it lacks or won't change.
   * @param {() => unknown} work
   */
  async function attempt(work) {
    try {
      return await work();
    } catch {
      return undefined;
    }
  }

  /** @param {string[]} lines */
  function whisper(lines) {
    // As entities, the signs in a name start no roll, macro, link or tag.
    const plain = lines.map((line) =>
      line.replace(/[^A-Za-z0-9 ,.\u00a1-\uffff]/g, (sign) => `&#${sign.charCodeAt(0)};`),
    );
    sendChat("Waterskin", `/w gm <div style="word-wrap: break-word">${plain.join("<br>")}</div>`);
  }

  /** @param {string} text */
  function checksum(text) {
    let hash = 0x811c9dc5;
    for (const letter of text) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
    return (hash >>> 0).toString(16).padStart(8, "0");
  }
});
