// What the prompt's preview and its page say to each other. All words come from the extension, in the user's language.

export interface Subject {
  readonly root: string;
  /** A Node, `system`, or the path of a fragment. */
  readonly id: string;
}

export interface Field {
  readonly name: string;
  readonly type: string;
  readonly hint: string;
  readonly value: string;
}

export interface Link {
  readonly text: string;
  readonly note: string;
  readonly file: string;
  readonly line?: number;
}

export interface Rendered {
  readonly title: string;
  readonly size: string;
  readonly fields: readonly Field[];
  readonly text: string;
  readonly lists: readonly { readonly title: string; readonly links: readonly Link[] }[];
}

/** Without `rendered`, the page keeps what it shows. */
export interface ToPage {
  readonly subject: Subject;
  readonly rendered?: Rendered;
  readonly notice?: string;
}

/** `open` counts the links of all lists, since the page never names a file. */
export type FromPage =
  { readonly ready: true } | { readonly input: string; readonly value: string } | { readonly open: number };
