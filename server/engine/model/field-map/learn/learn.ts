import type { SchemaKind } from '../../../base/kinds.ts';
import type { Project } from '../../project.ts';
import { keepFields } from './kept.ts';
import { setAside } from './leftovers.ts';
import { type Line, linesOf } from './lines.ts';
import { placeLists } from './lists.ts';
import { placeMembers } from './members.ts';
import { Namer } from './namer.ts';
import { notationLines } from './notations.ts';
import { promptLines, PromptReads } from './prompts.ts';
import { type Answers, type OpenQuestion, Survey } from './survey.ts';
import { placeByElimination, placeValues } from './values.ts';

export interface Learnt {
  readonly lines: readonly Line[];
  readonly questions: readonly (OpenQuestion & { readonly kind: SchemaKind })[];
}

/** The other kinds name what these declare: a server's tools, and Knowledge. */
const DECLARING: readonly SchemaKind[] = ['mcp', 'retrieval'];
const NAMING: readonly SchemaKind[] = ['ability', 'node', 'policy', 'config', 'skill'];

/** Learns what the field map lacks from the project's files. `withLines` gives the project with some lines in effect. */
export function learnFieldMap(
  project: Project,
  answers: Answers,
  withLines: (lines: readonly Line[]) => Project,
): Learnt {
  const prompts = new PromptReads(project);
  let abilities: Survey | undefined;
  const surveyAll = (kinds: readonly SchemaKind[], state: Project): Survey[] =>
    kinds.map((kind) => {
      const survey = new Survey(project, kind, new Namer(state), answers, kind === 'node' ? abilities : undefined);
      if (kind === 'ability') abilities = survey;
      keepFields(survey);
      placeMembers(survey, prompts);
      placeValues(survey, survey.root, survey.top, () => prompts.names);
      placeLists(survey);
      placeByElimination(survey);
      setAside(survey);
      return survey;
    });
  const declaring = surveyAll(DECLARING, project);
  const surveys = [
    ...surveyAll(NAMING, withLines(declaring.flatMap((survey) => linesOf(survey, false)))),
    ...declaring,
  ];
  const isRespelt = surveys.some(({ hasMoved }) => hasMoved);
  const inYaml = [...surveys.flatMap((survey) => linesOf(survey, isRespelt)), ...notationLines(surveys)];
  return {
    lines: [...inYaml, ...promptLines(withLines(inYaml), prompts)],
    questions: surveys.flatMap(({ kind, questions }) => questions.map((question) => ({ ...question, kind }))),
  };
}
