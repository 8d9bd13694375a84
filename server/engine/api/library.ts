// The door for other programs: `import { openProject } from 'trismind-lsp'`. All that it exports is a promise.
import { AsyncLocalStorage } from 'node:async_hooks';
import { stringAt } from '../base/data.ts';
import type { PublicKind } from '../base/kinds.ts';
import { chooseLanguage, type Language, setLanguageSource } from '../base/language.ts';
import { refusalOf } from '../base/refusal.ts';
import type { ListItem } from '../host/list.ts';
import type { ProjectGraph } from '../ide/graph/graph.ts';
import { type InputOf, METHOD_NAMES, type MethodName, type ResultOf, type WriteName } from '../operations/registry.ts';

export interface OpenOptions {
  /** Of messages. Default: `TRISMIND_LANG`, else the system's. */
  readonly language?: Language;
  /** Text laid over the disk, by path from the project's root. It is never written. */
  readonly files?: Readonly<Record<string, string>>;
}

interface WriteFlags {
  /** Gives the plan, and writes nothing. */
  readonly dryRun?: boolean;
  /** Commits only the plan with this `planId`. */
  readonly expectPlan?: string;
  /** Not needed, as the library asks no questions. */
  readonly confirmed?: boolean;
}

type Argument<Name extends MethodName> = Name extends WriteName ? InputOf<Name> & WriteFlags : InputOf<Name>;
type Method<Name extends MethodName> =
  object extends Argument<Name>
    ? (argument?: Argument<Name>) => Promise<ResultOf<Name>>
    : (argument: Argument<Name>) => Promise<ResultOf<Name>>;
type GroupOf<Name> = Name extends `${infer Group}.${string}` ? Group : never;

type List<Kind extends PublicKind> = (argument: { kind: Kind; ability?: string }) => Promise<ListItem<Kind>[]>;
/** The intersection of a union's members, which for functions is their overloads. */
type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** Where the argument decides the type of the result. */
interface Overloads {
  readonly list: AllOf<{ [Kind in PublicKind]: List<Kind> }[PublicKind]>;
  graph(argument?: { ability?: string; format?: 'json' }): Promise<ProjectGraph>;
  graph(argument: { ability?: string; format: 'mermaid' | 'dot' | 'svg' | 'html' }): Promise<string>;
}

/** Each operation is a method: `mcp.schema` is `project.mcp.schema`. A refusal rejects with an error that has a `code`. */
export type Project = { readonly root: string } & Overloads & {
    readonly [Name in Exclude<MethodName, `${string}.${string}`>]: Method<Name>;
  } & {
    readonly [Group in GroupOf<MethodName>]: {
      readonly [Name in MethodName as Name extends `${Group}.${infer Rest}` ? Rest : never]: Method<Name>;
    };
  };

const languageOfCall = new AsyncLocalStorage<Language>();
setLanguageSource(() => languageOfCall.getStore());

/** Opens the TrisMind project at or around `folder`. Nothing stays open, and each call sees the disk as it is then. */
export async function openProject(folder: string, options: OpenOptions = {}): Promise<Project> {
  const language = chooseLanguage(stringAt(options, 'language'), process.env.TRISMIND_LANG);
  const speaking = <Result>(work: () => Result): Promise<Result> =>
    languageOfCall.run(language, async () => {
      try {
        return await work();
      } catch (error) {
        throw refusalOf(error) ?? error;
      }
    });
  const { callMethod, placeOf } = await import('../operations/methods.ts');
  const place = await speaking(() => placeOf(folder, options));

  const project: Record<string, unknown> = { root: place.root };
  // In order, so that a method comes before those that hang on it.
  for (const name of METHOD_NAMES.toSorted()) {
    const [group = name, member] = name.split('.');
    const method = (argument: unknown): Promise<unknown> => speaking(() => callMethod(place, name, argument));
    project[group] = member ? Object.assign(project[group] ?? {}, { [member]: method }) : method;
  }
  return project as unknown as Project;
}
