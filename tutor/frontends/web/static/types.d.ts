// What crosses between Python and the page. The scenes themselves are in scenes.d.ts.

import type { Scene } from "./scenes";

export type * from "./scenes";
/** Draws one kind of scene, by replacing some of the usual parts. */
export type View<Kind extends Scene["kind"]> = (
  scene: Extract<Scene, { kind: Kind }>,
  page: Page,
  usual: Parts,
) => Partial<Parts>;
export type Notice = { text: string; bad: boolean; lasting: boolean };
export type Report = {
  scene: Scene;
  /** The person waits for the scene's work. */
  waiting: boolean;
  visit: number;
  depth: number;
  route: string;
  places: { route: string; label: string; here: boolean }[];
  preferences: Record<string, boolean>;
  notices: Notice[];
  downloads: { name: string; text: string }[];
};
export type Command =
  | { do: "choose"; id: string }
  | { do: "pick"; cards: number[]; selected: boolean }
  | { do: "toggle"; place: number }
  | { do: "select"; step: "begin" | "cancel" | "send" }
  | { do: "fill"; field: string; value: string }
  | { do: "upload"; field: string; name: string; data: string }
  | { do: "go" | "switch"; route: string }
  | { do: "back" | "resume" };

export type Folders = Record<"page" | "tutor" | "python" | "coach", string>;
export type Site = { folders: Folders; hashes: Record<string, string> };
export type Failure = { reason: "download" | "browser" | "file" | "crash"; detail: string };
export type Start = Site & {
  home: Report;
  faces: Record<string, { name: string; sign: string; rank: number; suit: number }>;
  suits: string[];
};
export type ToWorker = { command: Command; noAnimation: boolean };
export type StorageStatus = {
  profile: string;
  /** A rough count of the lesson steps, puzzles and games that are stored. */
  amount: number;
  unsaved: boolean;
};
export type FromWorker = {
  storage?: StorageStatus;
  report?: Report;
  asked?: boolean;
  done?: number;
  failure?: Failure;
};

export type Child = Node | string | false | null | undefined | Child[];
/** A screen's parts. A kind of scene may replace any of the usual ones. */
export type Parts = {
  table: Child;
  hand: Child;
  body: Child;
  /** What stays in view below the body while that scrolls. */
  answers: Child;
  /** Away from a table, what stays in view above the body. */
  pinned: Child;
  bar: Child;
  subtitle: string;
};
/** `onClose` is called in place of closing it, however that is asked for. One that `stays` is
 * not closed when a field in it is filled. */
export type LocalDialog = {
  title: string;
  body: Child;
  turned?: boolean;
  stays?: boolean;
  onClose?: () => void;
};
/** What a view may call. */
export type Page = {
  send(command: Command): void;
  redraw(): void;
  animated(): boolean;
  /** The cards that the last command played or declared. */
  tried: number[];
  /** Send a command in a while, unless the screen changes first or nothing is to move by itself. */
  sendLater(seconds: number, command: Command): void;
  /** Open a dialog that Python does not know of, or with null close it. */
  showDialog(content: (() => LocalDialog) | null): void;
};

declare global {
  /** See loader.js. */
  var earlyWorker: Worker | undefined;
}
