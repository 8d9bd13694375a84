import type { MessagePort } from 'node:worker_threads';
import type { Span } from '../../base/text.ts';
import type { ScriptLanguage } from './language.ts';
import type { PythonCalls, PythonModule, PythonNames } from './outline.ts';

/** A parser's complaint in its own words. The main thread, which knows the user's language, makes the sentence. */
export interface Fault extends Span {
  readonly detail: string;
}

export type JavaScriptDialect = Exclude<ScriptLanguage, 'python' | 'shell' | 'json' | 'jsonc'>;

/** The span is the path's, inside its quotes. */
export interface ImportedPath extends Span {
  readonly path: string;
}

export type Job =
  | { readonly task: 'check'; readonly language: ScriptLanguage; readonly text: string }
  | { readonly task: 'imports'; readonly language: JavaScriptDialect; readonly text: string }
  | { readonly task: 'outline' | 'calls'; readonly text: string }
  | { readonly task: 'uses'; readonly name: string; readonly text: string };

export type PythonOutline = Omit<PythonModule, 'problem'>;

/** What a job found: only the part that it asked for, and nothing beside a fault. */
export interface Findings {
  readonly fault?: Fault;
  readonly tooDeep?: Span;
  readonly outline?: PythonOutline;
  readonly calls?: PythonCalls;
  readonly names?: PythonNames;
  readonly imports?: ImportedPath[];
}

/** One for each job, in the jobs' order. After any but `done` the worker is not used again. */
export type Reply =
  | { readonly status: 'done'; readonly findings: Findings }
  | { readonly status: 'crashed' }
  | { readonly status: 'unavailable'; readonly reason: string };

export interface WorkerData {
  readonly port: MessagePort;
  /** Counts replies, so that a blocked main thread can sleep until the next. */
  readonly signal: Int32Array;
}
