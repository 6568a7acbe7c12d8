// Generated from the scene classes by `python -m tests.pinned`. Do not edit.

export type ShownCard = {
  id: number;
  code: string;
  trump: boolean;
  marked: boolean;
  dimmed: boolean;
  letters: string;
  note: string;
};

export type KeyLine = {
  letter: string;
  name: string;
  points: number;
};

export type Declared = {
  name: string;
  cards: number[];
  played: number[];
  points: number;
  codes: string[];
};

export type Scored = {
  codes: string[];
  names: string;
};

export type SeatScene = {
  name: string;
  score: number;
  chips: number | null;
  tricks: number;
  cards: ShownCard[];
  face_up: number;
  hidden: number;
  to_move: boolean;
  partner: boolean;
  key: KeyLine[];
  declared: Declared[];
  open_cards: ShownCard[] | null;
  to_come: string[];
  scored: Scored[];
  note: string;
};

export type TrickScene = {
  cards: ShownCard[];
  leader: number;
  winner: number | null;
};

export type TableScene = {
  seats: SeatScene[];
  viewer: number;
  trump: number | null;
  turn_up: ShownCard | null;
  stock: number;
  stock_gone: boolean;
  trick: TrickScene;
  earlier: TrickScene | null;
  note: string;
  hand_size: number;
};

export type CardRow = {
  cards: ShownCard[];
  labels: string[];
};

export type Selection = {
  places: number[];
  cards: number[];
  active: boolean;
  complete: boolean;
  button: string;
};

export type Citation = {
  label: string;
  source: string;
  number: number;
};

export type ComparisonCell = {
  words: string[];
  citation: Citation | null;
  doubt: string;
  present: boolean;
  change: "added" | "changed" | "dropped" | "same";
  variants: ComparisonCell[];
  cards: string[];
  figure: string;
};

export type ComparisonRow = {
  title: string;
  cells: ComparisonCell[];
  id: string;
  group: string;
  trial: string;
};

export type Comparison = {
  row_heading: string;
  columns: string[];
  rows: ComparisonRow[];
};

export type Option = {
  id: string;
  label: string;
  key: string;
  detail: string;
  group: string;
  cards: string[];
};

export type Field = {
  id: string;
  label: string;
  value: string;
  options: Option[];
  hint: string;
  problem: string;
  numeric: boolean;
};

export type CardCount = {
  code: string;
  copies: number;
};

export type PackPicture = {
  faces: CardCount[];
  rest: string;
};

export type Panel = {
  id: string;
  title: string;
  text: string;
  pack: PackPicture | null;
};

export type Cost = {
  move: string;
  cards: string[];
  figure: string;
  why: string;
};

export type Dialog = {
  kind: "page" | "confirm" | "choose" | "prompt" | "file";
  title: string;
  text: string;
  options: Option[];
  field: Field | null;
  costs: Cost[];
  pack: PackPicture | null;
};

export type Work = {
  id: string;
  pause: number;
  delay: number;
};

export type Effect = {
  kind: "tell" | "warn" | "deliver" | "go" | "open" | "leave";
  text: string;
  file: string;
};

export type Common = {
  title: string;
  subtitle: string;
  table: TableScene | null;
  rows: CardRow[];
  picking: "none" | "one" | "many" | "either" | "order";
  cursor: number | null;
  checks_cards: boolean;
  selection: Selection;
  text: string;
  narrated: boolean;
  comparison: Comparison | null;
  prompt: string;
  tone: "plain" | "note" | "good" | "bad";
  fields: Field[];
  options: Option[];
  numbered: boolean;
  tools: Option[];
  panels: Panel[];
  dialog: Dialog | null;
  work: Work | null;
  effects: Effect[];
};

export type CountingScene = Common & {
  kind: "counting.drill";
  stage: "watching" | "asking" | "answered";
  progress: string;
  reminder: string;
};

export type DrawnScore = {
  name: string;
  cards: ShownCard[];
  points: string;
  note: string;
};

export type CribScene = Common & {
  kind: "crib";
  caption: string;
  scores: DrawnScore[];
  rest: string;
};

export type SameCardsScene = Common & {
  kind: "explorer.cards";
  trump: number;
};

export type Stage = {
  id: string;
  name: string;
  current: boolean;
};

export type ComparisonScene = Common & {
  kind: "explorer.compare";
  lineage: Stage[];
  last_game: string;
};

export type TreeNode = {
  role: "trunk" | "step" | "relative";
  name: string;
  route: string;
  about: string;
  game: string;
  year: string;
  grade: string;
  branch: string;
  doubtful: boolean;
};

export type ContentsScene = Common & {
  kind: "explorer.contents";
  tree: TreeNode[];
  year_grades: string;
};

export type NoteScene = Common & {
  kind: "explorer.note";
};

export type PageScene = Common & {
  kind: "explorer.page";
  game: string;
  start_at: string;
  index: string;
};

export type QuestionsScene = Common & {
  kind: "explorer.questions";
};

export type SearchResult = {
  route: string;
  category: string;
  title: string;
  excerpt: string[];
};

export type SearchScene = Common & {
  kind: "explorer.search";
  results: SearchResult[];
};

export type Bar = {
  value: number | null;
  figure: string;
  margin: number;
  highlighted: boolean;
};

export type BarRow = {
  label: string;
  bars: Bar[];
  strong: boolean;
};

export type BarChart = {
  rows: BarRow[];
  most: number | null;
  headings: string[];
  units: [string, string];
};

export type Measurement = {
  title: string;
  chart: BarChart;
  verdict: string;
  clear: boolean;
};

export type SimulationScene = Common & {
  kind: "explorer.simulation";
  switched: string;
  done: number;
  deals: number;
  status: string;
  measurements: Measurement[];
  method: string;
};

export type RuleSwitch = {
  key: string;
  usual: string;
  switched: string;
  text: string;
};

export type SwitchesScene = Common & {
  kind: "explorer.switches";
  switches: RuleSwitch[];
};

export type OpenHand = {
  name: string;
  points: number;
  cards: ShownCard[];
};

export type OpenTable = {
  game: string;
  hands: OpenHand[];
  trump: number | null;
  turn_up: ShownCard | null;
  stock: number;
  trick: TrickScene;
  story: string;
};

export type TwoTablesScene = Common & {
  kind: "explorer.tables";
  tables: OpenTable[];
  hand_size: number;
  at_stop: boolean;
};

export type TimelineDate = {
  year: number;
  when: string;
  title: string;
  details: string;
  doubt: string;
  source: string;
  route: string;
};

export type TimelineScene = Common & {
  kind: "explorer.timeline";
  dates: TimelineDate[];
  start: number;
};

export type TourScene = Common & {
  kind: "explorer.tour";
  lineage: Stage[];
};

export type Form = Common & {
  kind: "form";
};

export type TodayLine = {
  text: string;
  state: "done" | "next" | "later" | "tomorrow";
};

export type TodayCard = {
  heading: string;
  length: string;
  title: string;
  about: string;
  cards: string[];
  lines: TodayLine[];
  action: Option;
};

export type PracticeDay = {
  name: string;
  practised: boolean;
};

export type Trend = {
  title: string;
  text: string;
  values: number[];
  week: PracticeDay[];
};

export type HomeScene = Common & {
  kind: "home";
  resumable: boolean;
  today: TodayCard | null;
  trend: Trend | null;
};

export type EditorScene = Common & {
  kind: "house_rules.editor";
};

export type LessonEntry = {
  summary: string;
  finished: boolean;
};

export type CoursesScene = Common & {
  kind: "lessons.courses";
  lessons: LessonEntry[];
  suggested: number;
};

export type CourseTrack = {
  course: string;
  done: boolean[];
  here: number;
};

export type LessonScene = Common & {
  kind: "lessons.player";
  visit: number;
  done: boolean;
  hinted: boolean;
  games: string[];
  number: number;
  total: number;
  heading: string;
  track: CourseTrack | null;
};

export type ShelfScene = Common & {
  kind: "lessons.shelf";
};

export type Listing = Common & {
  kind: "listing";
};

export type MenuScene = Common & {
  kind: "menu";
};

export type OutcomeRow = {
  name: string;
  points: number[];
  percents: number[];
};

export type CompareScene = Common & {
  kind: "play.compare";
  names: string[];
  outcomes: OutcomeRow[];
};

export type CardCost = {
  card: number;
  figure: string;
};

export type Prospect = {
  threat: boolean;
  name: string;
  points: number;
  held: ShownCard[];
  missing: string[];
  odds: string;
};

export type HintDetail = {
  text: string;
  costs: CardCost[];
  prospects: Prospect[];
};

export type GameScene = Common & {
  kind: "play.game";
  stage: "play" | "declare" | "asking" | "refused" | "hinting" | "hint" | "costs" | "checking" | "doubt" | "waiting" | "hand-over" | "over" | "count";
  news: string;
  detail: HintDetail | null;
};

export type NewGameScene = Common & {
  kind: "play.new_game";
};

export type ProgressScene = Common & {
  kind: "progress";
  trend: Trend;
  levels: ("new" | "learning" | "solid")[];
};

export type ChoosePuzzlesScene = Common & {
  kind: "puzzles.choose";
};

export type PuzzleScene = Common & {
  kind: "puzzles.player";
  number: number;
  about: string;
  feedback: string;
  basis: string;
  detail: HintDetail | null;
  hinted: boolean;
};

export type Pile = {
  field: string;
  groups: ShownCard[][];
};

export type RefereeScene = Common & {
  kind: "referee.screen";
  ranks: number[];
  trump: number | null;
  piles: Pile[];
};

export type ColumnChart = {
  values: number[];
  caption: string;
  least_range: number;
  flagged: number[];
  numbered: number[];
  cursor: number | null;
  steps: number[];
};

export type ShownMoment = {
  kind: "mistake" | "taken_back" | "well_played" | "good_luck" | "bad_luck";
  option: Option;
  retry: Option | null;
};

export type OverviewScene = Common & {
  kind: "review.overview";
  graph: ColumnChart;
  moments: ShownMoment[];
};

export type StepScene = Common & {
  kind: "review.steps";
  graph: ColumnChart;
  remarks: string[];
};

export type CountScene = Common & {
  kind: "scores.count";
  steps: number[];
};

export type Laid = {
  pips: "3" | "6";
  face_up: boolean;
  x: number;
  y: number;
};

export type CounterPair = {
  suit: number;
  cards: [Laid, Laid];
  shown: number;
  beyond: number;
};

export type SideScore = {
  name: string;
  score: number;
  won: boolean;
  games_won: number;
  chips: number[];
  counters: CounterPair[];
  winnings: number;
};

export type Award = {
  rule: string;
  label: string;
  points: number;
  kind: "score" | "chips" | "game" | "runs" | "ranks" | "other";
};

export type SheetScene = {
  sides: SideScore[];
  target: number;
  awards: Award[];
  log: string[];
  rubicon: number;
  counters_note: string;
};

export type KeeperScene = Common & {
  kind: "scores.keeper";
  sheet: SheetScene;
  undone: string;
};

export type NewSheetScene = Common & {
  kind: "scores.setup";
};

export type ReceivedScene = Common & {
  kind: "sending.received";
};

export type SendScene = Common & {
  kind: "sending.send";
  about: string;
  code: string;
  link: string;
  qr: string[];
};

export type SideBySideScene = Common & {
  kind: "sending.side_by_side";
};

export type SetDealScene = Common & {
  kind: "set_deals.table";
  stage: "play" | "declare" | "asking" | "refused" | "hinting" | "hint" | "costs" | "checking" | "doubt" | "waiting" | "hand-over" | "over" | "count";
  news: string;
  detail: HintDetail | null;
};

export type Scene =
  | CountingScene
  | CribScene
  | SameCardsScene
  | ComparisonScene
  | ContentsScene
  | NoteScene
  | PageScene
  | QuestionsScene
  | SearchScene
  | SimulationScene
  | SwitchesScene
  | TwoTablesScene
  | TimelineScene
  | TourScene
  | Form
  | HomeScene
  | EditorScene
  | CoursesScene
  | LessonScene
  | ShelfScene
  | Listing
  | MenuScene
  | CompareScene
  | GameScene
  | NewGameScene
  | ProgressScene
  | ChoosePuzzlesScene
  | PuzzleScene
  | RefereeScene
  | OverviewScene
  | StepScene
  | CountScene
  | KeeperScene
  | NewSheetScene
  | ReceivedScene
  | SendScene
  | SideBySideScene
  | SetDealScene;
