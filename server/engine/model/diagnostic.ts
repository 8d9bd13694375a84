import { t } from '../base/language.ts';
import { type Location, quoted, type Span } from '../base/text.ts';
import type { SettingsFile } from '../schema/generated/types.ts';
import type { Rewrite } from '../syntax/problem.ts';
import type { YamlPath } from '../syntax/yaml/tree.ts';
import { type Reference, type SymbolId } from './reference.ts';
import type { NamedKeys } from './fields.ts';

/** The settings' schema lists every rule, so that editors can complete their codes. */
export type RuleCode = keyof NamedKeys<NonNullable<SettingsFile['rules']>>;

export type Severity = 'error' | 'warning';

/** What a diagnostic is about, so that a fix need not read it back out of the message. */
export interface Subject {
  /** The reference, or the part of one, that is at fault. */
  readonly reference?: Reference;
  /** The YAML key or value at fault; for a missing key, the map that lacks it. */
  readonly path?: YamlPath;
  readonly missingKey?: string;
  /** What is unused. */
  readonly symbol?: SymbolId;
  /** The Node or Knowledge that is not listed, or the Node in whose scope a template was read. */
  readonly id?: string;
  /** What was probably meant: names for the reference, text for the span, or misnamed files for a missing one. */
  readonly suggestions?: readonly string[];
  /** Fixes that need no planning, best first. */
  readonly rewrites?: readonly Rewrite[];
}

export interface Fault extends Span, Subject {
  readonly code: RuleCode;
  readonly message: string;
  /** Only where it differs from the rule's level. */
  readonly severity?: Severity;
  readonly related?: readonly (Location & { readonly message: string })[];
  /** Where an editor shows it, if not in its file, which does not exist. */
  readonly shownOn?: string;
}

export interface Diagnostic extends Fault, Location {}

export function inFile(file: string, faults: readonly Fault[]): Diagnostic[] {
  return faults.map((fault) => ({ ...fault, file }));
}

/** What is said of a name that a list holds for the second time. */
export function repetition(name: string, first: Location): Pick<Fault, 'code' | 'message' | 'related'> {
  return {
    code: 'duplicate-entry',
    message: t(`${quoted(name)} is listed twice. Remove one of the two.`, `${quoted(name)} 重复出现，请删除其中一项。`),
    related: [{ ...first, message: t('First listed here.', '第一次出现在这里。') }],
  };
}
