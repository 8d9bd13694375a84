import type { MessagePort } from 'node:worker_threads';
import type { Change, Front, Language, OnProgress } from '../../engine/api/base.ts';
import type { Resource } from '../../engine/api/index.ts';
import type { TaskName } from './tasks.ts';

/** One task. All else that is said about it goes through its own port. */
export interface Job {
  readonly port: MessagePort;
  readonly language: Language;
  readonly front: Front;
  readonly root: string;
  readonly unsaved: ReadonlyMap<string, string>;
  readonly bystanders?: ReadonlySet<string>;
  readonly task: TaskName;
  readonly args: readonly unknown[];
}

/** A task that asks about its `paths` or its `change` waits for the answer. */
export type FromWorker =
  | { readonly progress: Parameters<OnProgress> }
  | { readonly paths: readonly string[] }
  | { readonly change: Change }
  | { readonly json: Uint8Array }
  | {
      readonly refusal: {
        readonly code: string;
        readonly message: string;
        readonly isUsage: boolean;
        readonly files?: readonly string[];
      };
    }
  | { readonly error: Error };

export type ToWorker = 'cancel' | { readonly reached?: readonly Resource[] } | { readonly isRefused: true };
