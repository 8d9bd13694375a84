// What is drawn, as plain data in the user's language. It crosses into a browser, so this folder imports nothing of Node's.

export type Tone = 'error' | 'warning' | 'allow' | 'ask' | 'deny';

/** A line of a card or of its details. */
export interface Row {
  /** What sort of thing it is, such as `Skill`. */
  readonly tag?: string;
  readonly text: string;
  /** A type, a control or `missing`. */
  readonly mark?: string;
  readonly tone?: Tone;
  /** Only the details show it. */
  readonly note?: string;
  /** The key of a card, on any sheet. */
  readonly card?: string;
}

export interface Section {
  readonly title: string;
  readonly rows: readonly Row[];
}

export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface Card {
  /** `kind:id` */
  readonly key: string;
  readonly form: 'heading' | 'ability' | 'node' | 'resource';
  readonly title: string;
  readonly subtitle: string;
  /** Stands above the rows. */
  readonly caption?: string;
  readonly rows: readonly Row[];
  readonly isEntry?: boolean;
  readonly missing?: boolean;
  /** Marked on the card's edge, so that a fault which comes or goes moves nothing. */
  readonly faults?: { readonly severity: 'error' | 'warning'; readonly count: number };
  /** A link to a rank that is no later closes a cycle. */
  readonly rank: number;
  readonly place?: Place;
  /** The Ability whose sheet it leads to. */
  readonly opens?: string;
  readonly description?: string;
  readonly sections: readonly Section[];
  /** Keys into the chart's `access`. */
  readonly grants?: readonly string[];
}

/** `to` depends on `from`. All edges between two cards share one link. */
export interface Link {
  readonly from: string;
  readonly to: string;
  readonly form: 'order' | 'data' | 'use';
  readonly labels: readonly string[];
  readonly severity?: 'error' | 'warning';
}

/** One Ability, or the overview. */
export interface Sheet {
  readonly ability?: string;
  readonly heading: Card;
  /** In running order. */
  readonly cards: readonly Card[];
  readonly links: readonly Link[];
  /** Files whose meaning is in doubt, as while a key is half typed. */
  readonly doubtful: readonly Doubt[];
}

export interface Doubt {
  readonly file: string;
  /** How many of its keys and values are not understood. Absent if it does not parse. */
  readonly count?: number;
}

export type Word =
  | 'overview'
  | 'abilities'
  | 'search'
  | 'noMatch'
  | 'zoomIn'
  | 'zoomOut'
  | 'fit'
  | 'help'
  | 'close'
  | 'entry'
  | 'order'
  | 'data'
  | 'use'
  | 'before'
  | 'after'
  | 'access'
  | 'inherited'
  | 'noAccess'
  | 'assumed'
  | 'openFile'
  | 'openAbility'
  | 'noLines';

export interface Chart {
  readonly title: string;
  readonly language: string;
  readonly words: Readonly<Record<Word, string>>;
  readonly keys: readonly Row[];
  /** All the project's Abilities. An editor asks for their sheets one at a time. */
  readonly abilities: readonly string[];
  readonly sheets: readonly Sheet[];
  /** What each grant gives, held once: a wildcard may give hundreds of tools to thousands of Nodes. */
  readonly access: Readonly<Record<string, readonly Row[]>>;
}

/** What an editor sends to the page. Without a chart, the page keeps its picture. */
export interface ToPage {
  readonly chart?: Chart;
  readonly notice?: string;
  /** Given back when the page is restored. */
  readonly subject?: unknown;
  /** The subject is the one that is shown, under a new name. */
  readonly isRenamed?: boolean;
  /** The key of a card to select. */
  readonly select?: string;
}

/** The page names a card, never a file. `show` is an Ability, or empty for the overview. */
export type FromPage =
  { readonly ready: true } | { readonly open: string } | { readonly show: string; readonly select?: string };
