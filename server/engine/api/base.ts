// The door to what needs no project: the two languages, refusals, paths, kinds and the plain types of results.
export { commandFor, currentFront, type Front, FRONTS, setFront } from '../base/advice.ts';
export { type Change, changeOf, type Move, type Notice, type WriteSummary } from '../base/change.ts';
export { groupBy, isRecord, listAt, recordAt, stringAt, valueAt } from '../base/data.ts';
export type { Host, OnProgress } from '../base/host.ts';
export {
  byKind,
  FOLDER_KINDS,
  type FolderKind,
  isFolderKind,
  isScaffoldedKind,
  KINDS,
  PUBLIC_KINDS,
  type PublicKind,
  type ResourceKind,
  MEMBER_KINDS,
  type MemberKind,
  SOUGHT_KINDS,
  SCAFFOLDED_KINDS,
  type ScaffoldedKind,
  SCHEMA_KINDS,
} from '../base/kinds.ts';
export {
  chooseLanguage,
  currentLanguage,
  languageOfTag,
  type Phrase,
  plural,
  setLanguage,
  t,
} from '../base/language.ts';
export { MAX_FILE_BYTES } from '../base/limits.ts';
export { LineIndex } from '../base/line-index.ts';
export { didYouMean, nearMisses } from '../base/near-miss.ts';
export { jsonWithDigits } from '../base/numeral.ts';
export { claimProcess } from '../base/own-process.ts';
export { letMessagesThrough } from '../base/pace.ts';
export { isAbsolutePath, isWithin, joinPath, nameOf, parentOf, withSlashes } from '../base/paths.ts';
export { errorCode, errorMessage, Refusal, refusalOf, UsageError } from '../base/refusal.ts';
export { relocator } from '../base/relocation.ts';
export type {
  Branch,
  CheckResult,
  Excerpt,
  Report,
  ReportedDiagnostic,
  ReportedRange,
  Validation,
} from '../base/report.ts';
export { splitCommand } from '../base/split-command.ts';
export { BOM, compareText, lineAround, type Location, quoted, type Span, withoutBom } from '../base/text.ts';
export { CHANGE_LEVELS, type ChangeLevel, type Diff, failsOn, type MeaningChange } from '../ide/review/changes.ts';
export { pathsOf } from '../base/change.ts';
export { type Language } from '../base/language.ts';
export { abridged, type Group, sectionsOf, sideName, summaryOf, unreadTitle } from '../ide/review/sections.ts';
