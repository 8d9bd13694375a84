import type { Phrase } from '../base/language.ts';
import type { SchemaKind } from '../base/kinds.ts';
import type { Diagnostic } from './diagnostic.ts';
import type { FileReader } from './facts.ts';
import type { Resource } from './layout.ts';
import type { ResourceKind } from '../base/kinds.ts';
import type { Project } from './project.ts';

export interface FileType {
  /** In the resource's folder. */
  readonly name: string;
  readonly required: boolean;
  readonly read: FileReader;
  readonly schema?: SchemaKind;
  readonly isTemplate?: boolean;
}

export interface Check {
  readonly label: Phrase;
  /** The opt-in rules that are all it reports. While they are off it does not run, and is not listed. */
  readonly onlyFor?: readonly { readonly code: string }[];
  /**
   * It keeps within the bounds in `check/confined.ts`, which a test holds it to. Without this, a write from the
   * command line runs the checks of every resource of the kind.
   */
  readonly confined?: true;
  /** Where this is false it does not run, and is not listed. */
  appliesTo?(project: Project, resource: Resource): boolean;
  /** `undefined` when it cannot run, because a file that it needs is broken. */
  run(project: Project, resource: Resource): readonly Diagnostic[] | undefined;
}

/** All that the engine knows of one kind of resource, its row in the table of kinds included. */
export interface ResourceType {
  /** As the manual writes it, in either language. */
  readonly label: string;
  /** Each is also a check, of what its text alone shows. */
  readonly files: readonly FileType[];
  readonly checks: readonly Check[];
  /** Starts work on another thread that the checks would otherwise wait for. */
  prefetch?(project: Project, resource: Resource): void;
}

export type ResourceTypes = Readonly<Record<ResourceKind, ResourceType>>;
