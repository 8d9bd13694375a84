/** What a front lends to an operation that may take long. */
export interface Host {
  readonly signal?: AbortSignal;
  readonly onProgress?: OnProgress;
  /** Variables for `${NAME}`. Default: the process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Shows a link that the user must open, such as a login page. */
  readonly showLink?: (url: string) => void;
  /** Asks for a line of text, until the signal says that it is no longer needed. */
  readonly askLine?: (question: string, signal: AbortSignal) => Promise<string | undefined>;
}

/** How far a long step has come. Called often: the front decides when to draw. */
export type OnProgress = (step: string, done: number, total: number) => void;
