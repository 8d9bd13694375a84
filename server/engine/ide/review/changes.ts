import type { Control } from '../../model/controls.ts';
import type { Permission } from '../../model/python-effects.ts';

/** The gravest first. */
export const CHANGE_LEVELS = ['access', 'breaking', 'info'] as const;
export type ChangeLevel = (typeof CHANGE_LEVELS)[number];

/** In the order of a report. */
export const LEVEL_OF_CODE = {
  'access-gained': 'access',
  'policy-loosened': 'access',
  'server-changed': 'access',
  'check-weakened': 'access',
  removed: 'breaking',
  'output-removed': 'breaking',
  'input-required': 'breaking',
  'type-changed': 'breaking',
  'entry-changed': 'breaking',
  added: 'info',
  renamed: 'info',
  'prompt-changed': 'info',
  'variable-changed': 'info',
  'order-changed': 'info',
  'access-lost': 'info',
  changed: 'info',
} as const satisfies Record<string, ChangeLevel>;
export type ChangeCode = keyof typeof LEVEL_OF_CODE;

/** One change of meaning. Its place is on the later side, unless the file is gone. */
export interface MeaningChange {
  readonly code: ChangeCode;
  readonly level: ChangeLevel;
  readonly kind: string;
  readonly id: string;
  readonly file: string;
  readonly line: number;
  /** It speaks of `id` without naming it, so that like changes read alike. Users' text is in double quotes. */
  readonly message: string;
  /** The addresses of the Nodes that feel it. */
  readonly affects: readonly string[];
  /** For `renamed`. */
  readonly from?: string;
  /** For a change of access, or of a server's tool. */
  readonly tool?: string;
  /** For `access-gained`. The control is null while the Policy does not parse. */
  readonly control?: Control | null;
  readonly permissions?: readonly Permission[];
  readonly inferred?: true;
  readonly cause?: string;
  /** For `prompt-changed`, where both sides can be rendered. */
  readonly tokens?: { readonly before: number; readonly after: number };
}

/** A file whose meaning could not be read, so that the list of changes may lack something. */
export interface UnreadFile {
  readonly side: 'before' | 'after';
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

/** The public JSON of `diff`. */
export interface Diff {
  readonly changes: readonly MeaningChange[];
  readonly unread: readonly UnreadFile[];
}

export function failsOn({ changes, unread }: Diff, levels: readonly ChangeLevel[]): boolean {
  return levels.length > 0 && (unread.length > 0 || changes.some(({ level }) => levels.includes(level)));
}
