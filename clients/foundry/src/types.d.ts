/** Data whose shape depends on the game system or the ruleset. */
// biome-ignore lint/suspicious/noExplicitAny: neither Foundry's types nor ours can describe it
type Varying = any;

/** The parts of an item that the module reads. Each game system gives `system` a shape of its own. */
export interface Gear {
  id: string;
  uuid: string;
  name: string;
  type: string;
  system: Varying;
  flags: {
    waterskin?: {
      poured?: number;
      /** The module's latest write: which one it is, and how many edits it had seen. */
      stamp?: { of: string; seen: number; count?: number; saw?: number };
      /** The latest edit by anybody else: which one it is, how many stamps it had seen, and what it meant to leave. */
      edit?: { count: number; saw: number; portions: number; seen: number };
    };
    babele?: { originalName?: string };
  };
  actor: Character | null;
  preparedMaxUses?: number | null;
  clone(changes: Changes, options: { keepId: boolean }): Gear;
}

/** The parts of a token that the module reads. */
export interface Token {
  uuid: string;
  name: string;
  /** From -2 up: secret, hostile, neutral and friendly. */
  disposition: number;
  actorLink: boolean;
  actor: Character | null;
  /** Its scene. */
  parent: { id: string; name: string } | null;
}

/** The parts of an actor that the module uses. */
export interface Character {
  id: string;
  uuid: string;
  name: string;
  type: string;
  system: Varying;
  img?: string | null;
  prototypeToken: Pick<Token, "name" | "disposition" | "actorLink"> & { texture?: { src: string | null } };
  _source: { system: Varying };
  _stats: { compendiumSource: string | null };
  flags: {
    waterskin?: { ledger?: Ledger; eaten?: Eaten; exhausting?: { from: number; to: number } | null };
    babele?: { originalName?: string };
  };
  items: Iterable<Gear> & { get(id: string): Gear | undefined };
  statuses: Set<string>;
  hasPlayerOwner: boolean;
  isOwner: boolean;
  /** Whether it is an unlinked token's copy. */
  isToken: boolean;
  /** What dnd5e 6 adds to each d20 test for the actor's conditions: 0 or less. */
  conditionRollReduction?: number;
  /** These four are Pathfinder's. */
  modeOfBeing?: string;
  inventory?: Varying;
  skills?: Varying;
  saves?: Varying;
  hasCondition?(slug: string): boolean;
  getDependentTokens(): Token[];
  update(changes: Changes, options?: { diff?: boolean }): Promise<unknown>;
  createEmbeddedDocuments(name: "Item", items: object[]): Promise<unknown>;
  toggleStatusEffect(id: string, options: { active: boolean }): Promise<unknown>;
}

export interface RollTable {
  id: string;
  name: string;
  toObject(): object;
}

/** What a whispered card stores in place of its words. */
export interface Whispered {
  party: string;
  seq: number;
  /** Whether the party was waiting at it. */
  stopped: boolean;
}

/** New values by their dotted paths. */
export type Changes = Record<string, unknown>;

export interface Eaten {
  rations: number;
  pints: number;
}

/** What one use of an item gives, or one item if it has no uses. A `vessel` is kept when empty. */
export interface Mapping extends Eaten {
  vessel?: boolean;
  keepsDays?: number;
  /** One of those in `kinds.js`, for an item that isn't so many rations and pints. */
  kind?: string;
  /** How many one item is, as "Torches (6)" is six. */
  bundle?: number;
}

/** What the server made of an item's name. */
export type Reading = { item: string; unit: string; quantity: number; pints: number };

/** What an item gives without end, and whether to the whole party or to its owner. */
export interface Source {
  gives: ("food" | "water")[];
  forAll: boolean;
}

export type Diet = "eats" | "drinks" | "animal" | "grazes" | "nothing";

/** One of a member's needs or own conditions, or with no `part` a field of the member. */
export interface Setting {
  part?: "needs" | "conditions";
  name: string;
  value: unknown;
}

/** A setting that the module gave a member in place of `was`. */
export interface Override extends Setting {
  party: string;
  member: string;
  was: unknown;
  /** The party's hour when it was taken off. */
  endedAt: number | null;
}

/** What one portion is, in the fields of a stock line. */
export interface Goods {
  item?: string;
  unit?: string;
  food_days?: number;
  pints?: number;
  keeps_days: number | null;
}

/** What a sheet has applied of the server's totals. Lists, since Foundry merges objects and so never drops a key. */
export interface Ledger {
  /** The party and the actor. A copy of the actor, or another party, can't use it. */
  of: string;
  /** The party's version when the ledger was begun. An item's stamp from an earlier ledger doesn't count. */
  opened?: number;
  lines: { item: string; seen: number; unstamped?: number; name: string; goods: Goods }[];
  seen: Record<string, number>;
  /** How much of each total the sheet is still down by, and so the most that recovery gives back. */
  held: Record<string, number>;
  /** The conditions that the module put on, and so may take off. */
  statuses: string[];
  /** While the member is dead: whether the sheet has shown that, or the game master has only been told. */
  death?: "told" | "shown" | null;
  fallen?: Fallen;
}

/** An actor's unlinked tokens that are down, by their UUIDs. */
export interface Fallen {
  corpses: string[];
  /** Those that are the member's own death. They may have been deleted since. */
  own: string[];
}

/** How the game system's own group of actors travels. */
export interface Group {
  pace: string;
  /** As a route's. */
  by: string | object | null;
  setPace(pace: string): Promise<unknown>;
}

/** How a game system counts an item: `left` of the `uses` in the open one, and the rest of `quantity` unopened. */
export interface Counters {
  quantity: number;
  uses: number;
  left: number;
}

export type NewCounters = Omit<Counters, "quantity"> & { quantity?: number };

/** How a game system keeps its inventory. */
export interface Inventory {
  /** Whether the actor is a creature, and not a cart or a party's stash. */
  eats(actor: Character): boolean;
  /** Null for what isn't gear. `uses` is 0 where the item counts none. */
  counters(item: Gear): Counters | null;
  /** With no `quantity`, that is left alone. */
  changes(counters: NewCounters): Changes;
  /** The system's own name for the kind of item, which stays when the item is renamed or translated. */
  identifier?(item: Gear): string | undefined;
  mayBeFood(item: Gear): boolean;
  /** The id of the item that it is packed in. */
  container?(item: Gear): string | null | undefined;
  dropped?(item: Gear): boolean;
  /** The portions that fill the container which the item is in. */
  room?(item: Gear): number | undefined;
  /** Puts water in the containers that hold no item to top up. */
  restock?(actor: Character, game: Varying): Promise<void>;
  /** Calls `using` before a player uses an item, and the function that it returns afterwards. Null stops the use. */
  watchUse?(foundry: Globals, using: (item: Gear) => (() => Promise<void>) | null): void;
  /** The same, for a use that is taken back. The item may have been deleted. */
  watchRefund?(foundry: Globals, refunding: (item: Gear) => () => Promise<void>): void;
}

/** Where a running total lands on a sheet. */
export interface Tally {
  /** What the sheet should take on when it is first linked. */
  owed(actor: Character, member: Member): number;
  /** Null if the change must wait. `undiffed` changes are written even if they are stored already. */
  apply(
    actor: Character,
    change: number,
    held: number,
    member: Member,
  ): { changes: Changes; held: number; undiffed?: boolean } | null;
  /** Whether the sheet shows as much of it as kills. */
  down?(actor: Character): boolean;
  /** Whether the system then marks the actor dead by itself. */
  marksDead?: boolean;
  /** Finishes what the system was doing when a browser closed. */
  mend?(actor: Character): Promise<unknown>;
}

/** How a game system describes a body, for the rulesets that were written for it. */
export interface Body {
  stats(actor: Character, scales?: Scales): Record<string, unknown>;
  exhaustion?(actor: Character): number;
  tallies: Record<string, Tally>;
  /** Whether the member should have each of the system's conditions. */
  statuses?(member: Member): Record<string, boolean>;
  has?(actor: Character, status: string): boolean;
  /** Options that the party must have. */
  options?: Record<string, unknown>;
}

/** A death in combat for which the system puts no Dead mark on the actor. */
export interface Slain {
  is(actor: Character): boolean;
  /** The changes that take it back. */
  undone: Changes;
}

export interface System {
  inventory: Inventory;
  body: Body;
  /** What the sheet suggests. The game master may overrule it. `names` are all that the actor goes by. */
  diet?(actor: Character, names: string[]): Diet;
  groupOf?(actors: Character[], game: Varying, namesOf: (actor: Character) => string[]): Group | undefined;
  slain?: Slain;
  /** The usual one first. */
  rulesets(game: Varying): string[];
  /** The time of day, in seconds, when the world's time is 0. */
  epoch?(game: Varying): number;
  /** The date at a time in seconds, for a system that doesn't use Foundry's calendar. */
  date?(game: Varying, time: number, config: Varying): WorldDate | null;
  scales?(game: Varying): Scales;
  /** By their paths, the numbers that can't simply be written. */
  tallyAt?: Record<string, Tally>;
}

/** How a game system weighs things, in pounds. */
export interface Scales {
  /** The world doesn't track weight, so nobody has a limit. */
  unlimited?: boolean;
  actor(actor: Character): { load?: number; limit?: number };
  /** One of the item. Without this, the supplies count only as part of the actor's load. */
  item?(item: Gear, containers: Gear[]): number;
}

export interface Month {
  name: string;
  days: number;
  leap_days: number | null;
  feast?: boolean;
}

/** A date with its calendar. Each `month` is a place in `months`, and counts from 1, as `day` does. */
export interface WorldDate {
  months: Month[];
  leapYears: { every: number; from_year: number; skips_centuries: boolean } | null;
  midwinter: { month: number; day: number } | null;
  year: number | null;
  month: number;
  day: number;
}

/** The parts of Calendaria's API that the module uses. Its temperatures are in Celsius. */
export interface Calendaria {
  getCurrentWeather(): {
    id: string;
    temperature?: number | null;
    wind?: { speed: number };
    precipitation?: { type: string | null; intensity: number };
  } | null;
  setWeather(preset: string, options: object): Promise<unknown>;
}

/** What players are shown, in words. */
export interface Bulletin {
  name: string;
  facts: Record<string, string | undefined>;
  members: { actor: string; name: string; severity: string; summary: string; facts: Record<string, string> }[];
}

/** Where the game master says that things are, on sheets that the module doesn't know. */
export interface Paths {
  quantity?: string;
  hp?: string;
  maxHp?: string;
  load?: string;
  limit?: string;
  stats?: [stat: string, path: string][];
  tracks?: [track: string, path: string][];
}

/** Which party the world follows. Every player can read it. */
export interface Link {
  server: string;
  party: string;
  /** `member` is null for an actor that only holds supplies. */
  sheets: { actor: string; member: string | null }[];
  followClock: boolean;
  /** Absent is true. */
  followCalendar?: boolean;
  /** Which side makes the weather, where Calendaria is active. Absent is `apart`. */
  weather?: "apart" | "waterskin" | "calendaria";
  /** What it means when food is lowered by hand. Absent is `ask`. */
  lowering?: "ask" | "meal" | "loss";
  paths: Paths;
}

/** The party's hour is the world's plus `offset`. `settled` is the last such hour that was acted on. */
export interface Anchor {
  offset: number;
  settled: number;
  /** The party's own hour at that moment. */
  reached: number;
}

export interface Saved {
  link: Link | null;
  anchor: Anchor | null;
  mappings: [name: string, mapping: Mapping][];
  /** Null for a name that the server doesn't know. */
  readings: [name: string, reading: Reading | null][];
  /** The `seq` of the last event that is in the chat. */
  told: number;
  /** The `seq` of the last encounter that was whispered. */
  whispered: number;
  /** The game master's own choices. */
  diets: [actor: string, diet: Diet][];
  /** The actors who are away from the party for now. */
  leftOut: string[];
  overrides: Override[];
  /** The group's pace and vehicle when they were last looked at, and the hours when the route last took each. */
  group: { party: string; pace: string; by: Group["by"]; tookAt?: { pace?: number; by?: number } } | null;
  bulletin: Bulletin | null;
}

export interface Member {
  id: string;
  name: string;
  external_id: string | null;
  alive: boolean;
  severity: string;
  summary: string;
  needs: Record<string, unknown>;
  conditions: Record<string, unknown>;
  passing_conditions: { until_hour: number; conditions: Record<string, unknown> }[];
  grazes: boolean;
  status: Varying;
  effects: Varying;
  today: Record<"food" | "water", { need: number; taken: number; lacking: number; unit: string }> & {
    still_needs: string;
  };
  applied: Record<string, number>;
  eaten: Partial<Eaten>;
}

export interface Line {
  id: string;
  label: string;
  item: string | null;
  unit: string;
  food_days: number | null;
  pints: number | null;
  quantity: number;
  kind: "food" | "drink" | "fodder" | "gear";
  capacity: number | null;
  words: { amount: string; lasts: string };
  reserved: boolean;
  drawn: number;
}

export interface Leg {
  name: string | null;
  land: string;
  road: boolean;
  place: string | null;
  way: string | null;
  miles: number | null;
  km: number | null;
  hexes: number | null;
  days: number | null;
}

export interface Route {
  legs: Leg[];
  leg: number;
  ahead: Leg[];
  behind: Leg[];
  place: string | null;
  in_hexes: boolean;
  miles_done: number | null;
  pace: string;
  halted: boolean;
  halted_until: number | null;
  arrived: boolean;
  words: { text: string; pace: string };
}

export interface Load {
  text: string;
  limit: number | null;
  over: boolean;
}

/** The parts of a party that the module reads, under any ruleset. */
export interface Party {
  id: string;
  version: number;
  name: string;
  ruleset: string;
  options: Varying;
  hour: number;
  day: number;
  units: "imperial" | "metric";
  words: { food: string; water: string; fodder: string | null };
  conditions: Record<string, Varying>;
  condition_sources: Record<string, string>;
  calendar: {
    months: Month[];
    start: { year: number | null };
    leap_years: WorldDate["leapYears"];
    midwinter: object | null;
    southern: boolean;
  } | null;
  date: { year: number; month_name: string; day: number; text: string } | null;
  camp?: { text: string } | null;
  weather: { today: { sky: string; text: string } } | null;
  route: Route | null;
  atlas: { region_names: string[]; place_names: string[] } | null;
  encounters: { sentences: string[]; table_names: string[] } | null;
  interrupted: { hour: number; text: string; resume: { type: string; to_hour?: number } } | null;
  load: (Load & { members: (Load & { id: string })[] }) | null;
  supplies: { kind: string; food_days: number | null; water_days: number | null; items?: Line[] };
  members: Member[];
}

/** Foundry's globals. They are handed in, so that the tests can hand in a stand-in for each browser. */
export interface Globals {
  game: typeof game;
  ui: typeof ui;
  Hooks: typeof Hooks;
  CONFIG: typeof CONFIG;
  ChatMessage: typeof ChatMessage;
  api: typeof foundry.applications.api;
  location: { href: string };
  calendaria(): Calendaria | undefined;
  later(work: () => unknown, milliseconds: number): void;
}

declare global {
  interface AssumeHookRan {
    ready: never;
  }
  interface FlagConfig {
    ChatMessage: { waterskin: { card: Whispered } };
  }
  interface SettingConfig {
    "waterskin.link": string;
    "waterskin.anchor": string;
    "waterskin.mappings": string;
    "waterskin.readings": string;
    "waterskin.told": string;
    "waterskin.whispered": string;
    "waterskin.diets": string;
    "waterskin.leftOut": string;
    "waterskin.overrides": string;
    "waterskin.group": string;
    "waterskin.bulletin": string;
    "waterskin.tokens": string;
  }
}
