// Compares rendering with Jinja2's on folders of templates: tsx test/bench/against-jinja.ts PYTHON FOLDER…
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Refusal } from '../../server/engine/base/refusal.ts';
import { renderText } from '../template/jinja/render-text.ts';

const [python, ...folders] = process.argv.slice(2);
const script = join(import.meta.dirname, 'against-jinja.py');
const lines = execFileSync(python, [script, ...folders], { encoding: 'utf8', maxBuffer: 2 ** 29 })
  .trim()
  .split('\n');

/** The worst first: a template counts as its worst run. */
const OUTCOMES = ['wrong', 'refused by name', 'the same text', 'both fail'];

function outcomeOf({ path, source, fragments }, { data, text }) {
  try {
    if (renderText(source, data, fragments) === text) return 'the same text';
    console.error(`${path}: another text for ${data}`);
    return 'wrong';
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (text === null) return 'both fail';
    console.error(`${path}: ${error.message}`);
    return error.code === 'render-unsupported' ? 'refused by name' : 'wrong';
  }
}

const templates = lines.map((line) => JSON.parse(line));
const outcomes: string[][] = templates.map((template) => template.runs.map((run) => outcomeOf(template, run)));
const worst = outcomes.map((own) => OUTCOMES.find((outcome) => own.includes(outcome)));
const count = (list: unknown[], wanted: string) => list.filter((each) => each === wanted).length;
console.table(
  OUTCOMES.map((outcome) => ({ outcome, templates: count(worst, outcome), runs: count(outcomes.flat(), outcome) })),
);
console.log(
  `${templates.filter(({ source }) => source.includes('{%')).length} of ${templates.length} have statements.`,
);
process.exitCode = worst.includes('wrong') ? 1 : 0;
