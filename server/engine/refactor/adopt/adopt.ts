import { type Notice, pathsOf, type Plan } from '../../base/change.ts';
import { t } from '../../base/language.ts';
import { UsageError } from '../../base/refusal.ts';
import { type Location, quoted } from '../../base/text.ts';
import { findingsOf, rangeOf } from '../../check/findings.ts';
import { diagnosticsOf } from '../../check/resource.ts';
import { excerptOf } from '../../check/validate/excerpt.ts';
import { forgetIfDone, prefetch } from '../../check/validate/large-projects.ts';
import { type Learnt, learnFieldMap } from '../../model/field-map/learn/learn.ts';
import type { Line } from '../../model/field-map/learn/lines.ts';
import type { Sample } from '../../model/field-map/learn/spot.ts';
import type { Answers } from '../../model/field-map/learn/survey.ts';
import { formatPlace } from '../../model/field-map/place.ts';
import { mapProblemsOf } from '../../model/field-map/spellings.ts';
import { mainFileOf, SETTINGS_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { allResources } from '../../model/resources.ts';
import { locationOf } from '../../model/view.ts';
import { yamlTreeOf } from '../../model/views.ts';
import { nodeAt, pairAt } from '../../syntax/yaml/navigate.ts';
import { requireParsed } from '../manage/broken-files.ts';
import { settingsChange } from './settings-change.ts';

/** A line of the project. Its text has secrets masked. */
export interface ExampleLine {
  readonly file: string;
  readonly line: number;
  readonly text?: string;
}

export interface Conclusion {
  /** A kind of file, `notation` or `prompt`. */
  readonly kind: string;
  /** Our field, or a keyword of the field map: `ignore`, `words.deny`. `left` is for a key that gets no line. */
  readonly ours: string;
  readonly theirs: string;
  readonly evidence: string;
  readonly example?: ExampleLine;
}

export interface AdoptionQuestion {
  /** Its key in `answers`. */
  readonly id: string;
  readonly kind: string;
  readonly place: string;
  readonly question: string;
  readonly example?: ExampleLine;
  /** The last is `unsure`, which is the same as no answer. */
  readonly choices: readonly { readonly value: string; readonly label: string }[];
  /** Absent while it is open. */
  readonly answer?: string;
}

export interface FaultCount {
  readonly errors: number;
  readonly warnings: number;
}

export interface Adoption {
  readonly conclusions: readonly Conclusion[];
  readonly questions: readonly AdoptionQuestion[];
  readonly faults: { readonly before: FaultCount; readonly after: FaultCount };
}

/** Learns how the project spells its fields, and adds that to the settings. */
export function planAdoption(project: Project, answers: Answers = {}): Plan<Adoption> {
  if (project.store.entry(SETTINGS_FILE)) requireParsed(project, [SETTINGS_FILE]);
  prefetch(project, allResources(project));
  const withLines = (lines: readonly Line[]): Project => project.after(settingsChange(project, lines));
  const learnt = learnFieldMap(project, answers, withLines);
  requireAsked(learnt, answers);
  const lines = withoutContradictions(project, learnt.lines, withLines);
  const change = settingsChange(project, lines);
  const conclusions = lines.map((line) => conclusionOf(project, line));
  const questions = learnt.questions.map(({ id, kind, place, question, sample, choices, answer }) => ({
    id,
    kind,
    place: formatPlace(place),
    question,
    ...exampleAt(project, sample && locationOfSample(project, sample)),
    choices,
    ...(answer && { answer }),
  }));
  const notices = brokenFileNotices(project);
  const after = pathsOf(change).length > 0 ? countFaults(project.after(change)) : undefined;
  const before = countFaults(project);
  return {
    change,
    notices,
    revealsOnly: true,
    details: { conclusions, questions, faults: { before, after: after ?? before } },
  };
}

/** To pass over a misspelt answer would leave the question open without a word. */
function requireAsked({ questions }: Learnt, answers: Answers): void {
  for (const [id, answer] of Object.entries(answers)) {
    const choices = questions.find((question) => question.id === id)?.choices.map(({ value }) => value);
    if (choices?.includes(answer)) continue;
    const open = questions.map((question) => quoted(question.id)).join(', ') || t('none', '无');
    const message = choices
      ? t(
          `The answer to ${quoted(id)} must be one of ${choices.join(', ')}.`,
          `${quoted(id)} 的回答必须是 ${choices.join('、')} 之一。`,
        )
      : t(
          `There is no question ${quoted(id)}. The questions are: ${open}.`,
          `没有问题 ${quoted(id)}。现有的问题：${open}。`,
        );
    throw new UsageError('invalid-input', message);
  }
}

/** A line that the map would reject is not written. What it was about keeps its warnings. */
function withoutContradictions(
  project: Project,
  lines: readonly Line[],
  withLines: (lines: readonly Line[]) => Project,
): Line[] {
  const known = mapProblemsOf(project).length;
  const isSound = (some: readonly Line[]): boolean => mapProblemsOf(withLines(some)).length <= known;
  if (isSound(lines)) return [...lines];
  // An absence makes room for other lines, so it goes first.
  const kept = new Set<Line>();
  for (const line of lines.toSorted((a, b) => Number(b.keys[0] === 'absent') - Number(a.keys[0] === 'absent')))
    if (isSound([...kept, line])) kept.add(line);
  const evidence = t('Unsure: a line for it would contradict another.', '不确定：为它写的映射会与另一行矛盾。');
  return lines.map((line) =>
    kept.has(line) ? line : { ...line, keys: ['left'], value: line.keys[1] ?? line.value, evidence },
  );
}

function conclusionOf(project: Project, { section, keys, value, evidence, sample, location }: Line): Conclusion {
  const [key, inner] = keys;
  const isReference = key === 'references' || key === 'unsure';
  return {
    kind: section,
    ours: isReference || inner === undefined ? key : `${key}.${inner}`,
    theirs: isReference ? (inner ?? '') : value,
    evidence,
    ...exampleAt(project, location ?? (sample && locationOfSample(project, sample))),
  };
}

function locationOfSample(project: Project, { holder, path }: Sample): Location {
  const file = mainFileOf(holder);
  const tree = yamlTreeOf(project, file);
  return locationOf(file, pairAt(tree, path)?.key ?? nodeAt(tree, path));
}

function exampleAt(project: Project, location: Location | undefined): { example?: ExampleLine } {
  if (!location) return {};
  const range = rangeOf(project, location);
  const text = excerptOf(project, range)?.text.trim();
  return { example: { file: range.file, line: range.line, ...(text && { text }) } };
}

function brokenFileNotices(project: Project): Notice[] {
  const files = allResources(project).map(mainFileOf);
  const broken = files.filter(
    (file) => project.fileTypeAt(file)?.schema && project.store.entry(file) && !project.facts(file).parsed,
  );
  const [file] = broken;
  if (file === undefined) return [];
  const more =
    broken.length > 1
      ? t(` The same holds for ${broken.length - 1} more.`, `另有 ${broken.length - 1} 个文件也是如此。`)
      : '';
  const message = t(
    'This file cannot be read, so nothing was learnt from it.',
    '该文件无法读取，因此没有从中学到任何内容。',
  );
  return [{ code: 'file-broken', message: message + more, file }];
}

/** As `validate` would report them. */
function countFaults(project: Project): FaultCount {
  const count = { errors: 0, warnings: 0 };
  const resources = allResources(project);
  for (const [index, resource] of resources.entries()) {
    for (const { reported } of findingsOf(project, diagnosticsOf(project, resource)))
      count[reported.severity === 'error' ? 'errors' : 'warnings']++;
    forgetIfDone(project, resource, resources[index + 1]);
  }
  return count;
}
