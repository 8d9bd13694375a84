import type { Command, OptionValues } from 'commander';
import type { Phrase } from '../../server/engine/api/base.ts';
import type { Context } from '../context.ts';
import type { Place, PromptKind } from './place.ts';

/** What Tab offers for an argument. */
export type Source =
  | 'nothing'
  | 'kind'
  | 'id'
  | 'ability'
  | 'node'
  | 'address'
  | 'target'
  | 'tool'
  | 'key'
  | 'value'
  | 'code'
  | 'path'
  | 'command';

/** One command being run. */
export interface Step {
  readonly context: Context;
  readonly program: Command;
  readonly place: Place;
  readonly args: readonly string[];
  readonly flags: OptionValues;
  /** What was typed at masked prompts, by variable name. It lasts as long as the shell. */
  readonly secrets: Map<string, string>;
  /** Undefined leaves the shell. */
  readonly goTo: (place: Place | undefined) => void;
}

export interface ShellCommand {
  readonly name: string;
  /** As the help shows them, such as `<name> [tool...]`. */
  readonly args?: string;
  readonly summary: Phrase;
  /** The command line's command whose options it takes, such as `skill delete`. */
  readonly like?: string;
  /** One for each argument. */
  readonly completes?: readonly Source[];
  /** The prompt that it leads to, whose commands may also follow it on the same line. */
  readonly opens?: PromptKind;
  /** What follows its first argument is free text, and so could be a secret. */
  readonly takesValues?: boolean;
  readonly needsNoProject?: boolean;
  /** Loads its work only now, so that the first prompt need not wait for it. Returns the exit code, if not 0. */
  run(step: Step): Promise<number | void> | void;
}
