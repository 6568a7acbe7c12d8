// What crosses between Python and the page. See tutor/activities/scene.py and table.py.

export type Option = { id: string; label: string; key: string; detail: string; group: string };
export type Field = {
  id: string;
  label: string;
  value: string;
  options: Option[];
  hint: string;
  problem: string;
};
export type Card = {
  id: number;
  code: string;
  trump: boolean;
  marked: boolean;
  dimmed: boolean;
  letters: string;
};
export type Seat = {
  name: string;
  score: number;
  chips: number | null;
  tricks: number;
  cards: Card[];
  face_up: number;
  hidden: number;
  to_move: boolean;
  partner: boolean;
  key: { letter: string; name: string; points: number }[];
  declared: { name: string; cards: number[] }[];
  open_cards: Card[] | null;
};
export type Trick = { cards: Card[]; leader: number; winner: number | null };
export type Table = {
  seats: Seat[];
  viewer: number;
  trump: number | null;
  turn_up: Card | null;
  stock: number;
  stock_gone: boolean;
  trick: Trick;
  earlier: Trick | null;
  note: string;
  hand_size: number;
};
export type Panel = { id: string; title: string; text: string };
export type Dialog = {
  kind: "page" | "confirm" | "choose" | "prompt" | "file";
  title: string;
  text: string;
  options: Option[];
  field: Field | null;
};
export type Scene = {
  kind: string;
  title: string;
  subtitle: string;
  table: Table | null;
  rows: { cards: Card[]; labels: string[] }[];
  picking: "none" | "one" | "many" | "either" | "order";
  cursor: number | null;
  text: string;
  prompt: string;
  tone: "plain" | "note" | "good" | "bad";
  fields: Field[];
  options: Option[];
  tools: Option[];
  panels: Panel[];
  // biome-ignore lint/suspicious/noExplicitAny: each kind of scene has its own
  extra: any;
  dialog: Dialog | null;
  work: { id: string; pause: number } | null;
};
export type Notice = { text: string; bad: boolean; lasting: boolean };
export type Report = {
  scene: Scene;
  /** The person waits for the scene's work, which if `fleeting` will mostly be over at once. */
  waiting: boolean;
  fleeting: boolean;
  visit: number;
  depth: number;
  route: string;
  preferences: Record<string, boolean>;
  notices: Notice[];
  downloads: { name: string; text: string }[];
};
export type Command =
  | { do: "choose"; id: string }
  | { do: "pick"; cards: number[]; selected: boolean }
  | { do: "fill"; field: string; value: string }
  | { do: "upload"; field: string; name: string; data: string }
  | { do: "go"; route: string }
  | { do: "back" | "resume" };

export type Folders = Record<"page" | "tutor" | "python" | "coach", string>;
export type Start = {
  folders: Folders;
  home: Report;
  faces: Record<string, { name: string; rank: number; suit: number }>;
  suits: string[];
};
export type ToWorker = { command: Command; still: boolean };
export type FromWorker = {
  report?: Report;
  asked?: boolean;
  done?: number;
  stopped?: "download" | "python";
  cause?: string;
};

export type Child = Node | string | false | null | undefined | Child[];
/** A screen's parts. A kind of scene may replace any of the usual ones. */
export type Parts = { table: Child; body: Child; bar: Child; subtitle: string };
/** What a drawing may do. */
export type Page = {
  send(command: Command): void;
  redraw(): void;
  /** Send a command in a while, unless the screen changes first or nothing is to move by itself. */
  later(seconds: number, command: Command): void;
  /** Open a box of the page's own, or with null close it. */
  sheet(content: (() => { title: string; body: Child; turned?: boolean }) | null): void;
  /** The cards selected so far, in order. Null where a tap plays a card. */
  selection: number[] | null;
};
