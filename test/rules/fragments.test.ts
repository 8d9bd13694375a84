import { describe, expect, test } from 'vitest';
import { validate } from '../../server/engine/api/index.ts';
import { LiveFindings } from '../../server/engine/check/live-findings.ts';
import { workContextOf } from '../../server/engine/ide/context/context.ts';
import { mendForMoves } from '../../server/engine/ide/rename/explorer.ts';
import { symbolAt } from '../../server/engine/ide/symbol-at.ts';
import { renameReferences } from '../../server/engine/refactor/manage/mend-references.ts';
import { planRename } from '../../server/engine/refactor/manage/rename.ts';
import { expectFix, fixAll } from '../fixes/support.ts';
import { completing } from '../ide/completion.support.ts';
import { editedTexts } from '../ide/rename/support.ts';
import { expectDiagnostics, PATHS, parseFixture, projectOf } from '../support/fixture.ts';

const TONE = 'prompts/tone.md';
const SHARED = `
  //- plan
  name: Named
  inputs: { city: { type: string } }
  //- abilities/general/nodes/plan/prompt.md
  {% include "tone.md" %}
  //- prompt
  {% include "tone.md" %}
  //- system
  {% include "tone.md" %}
  //- prompts/tone.md
  Be kind in {{ variables.region }}.`;

describe('a name', () => {
  test('must lead to a file of the project', () =>
    expectDiagnostics(`
      //- prompt
      {% include "toen.md" %} {% include "gone.md" ignore missing %} {% include ["gone.md", "tone.md"] %}
                  ^^^^^^^ file-ref-missing: Did you mean "tone.md"?
      {% import "/etc/hosts" as a %} {% include "../../../../../x.md" ignore missing %} {% include ".env" %}
                 ^^^^^^^^^^ path-escape
                                                 ^^^^^^^^^^^^^^^^^^^ path-escape
                                                                                                    ^^^^ path-escape: hidden
      //- prompts/tone.md
      //- .env`));

  test('is looked up where the settings say', () =>
    expectDiagnostics(`
      //- settings
      template: { search_path: [parts] }
      //- system
      {% include "a.md" %} {% include "tone.md" %}
                                       ^^^^^^^ file-ref-missing: in parts/.
      //- parts/a.md
      //- prompts/tone.md`));

  test('may only lead back under a condition', () =>
    expectDiagnostics(`
      //- system
      {% include "b.md" %} {% include "c.md" %}
      //- prompts/a.md
      {% include "b.md" %}
                  ^^^^ template-cycle: prompts/a.md → prompts/b.md → prompts/a.md
      //- prompts/b.md
      {% include "a.md" %}
      //- prompts/c.md
      {% if false %}{% include "c.md" %}{% endif %}`));

  test('is completed', () => {
    const { labels } = completing('prompt', '{% include "to‸" %}', { [TONE]: '' });
    expect(labels).toContain('tone.md');
  });
});

describe('a fragment', () => {
  test('has each fault once, with those for whom it holds', () =>
    expectDiagnostics(`${SHARED}
  {{ variables.regoin }} {{ inputs.city }}
               ^^^^^^ template-variable: This holds for the system prompt, general/plan, general/respond.
                            ^^^^^^ template-variable: This holds for the system prompt.
                                   ^^^^ template-variable: This holds for general/respond.`));

  test('has its fault reported for whichever user is validated', async () => {
    const project = projectOf(`${SHARED} {{ variables.regoin }}`);
    const { report } = await validate(project, { targets: ['node.general/respond'] });
    expect(report.diagnostics.map(({ file }) => file)).toEqual([TONE]);
  });

  test('sees the names and guards around its tag, unless it is imported', () =>
    expectDiagnostics(`
      //- system
      {% for a in abilities %}{% include "row.md" %}{% endfor %}
      {% if variables.mood is defined %}{% include "mood.md" %}{% endif %}
      {% import "macros.md" as m %}
      //- prompts/row.md
      {{ a.id }} {{ a.nmae }}
                      ^^^^ template-variable
      //- prompts/mood.md
      {{ variables.mood }}
      //- prompts/macros.md
      {% macro region() %}{{ variables.region }}{% endmacro %}
                             ^^^^^^^^^^^^^^^^ template-variable: with context`));

  test('gives its names to the blocks of a template that extends it', () =>
    expectDiagnostics(`
      //- system
      {% extends "base.md" %}{% block body %}{{ greeting }}{% endblock %}
      //- prompts/base.md
      {% set greeting = "Hello" %}{% block body %}{% endblock %}`));

  test('is checked again as it is typed', () => {
    const project = projectOf(SHARED, { live: true });
    const findings = new LiveFindings(project);
    expect(findings.in(TONE)).toEqual([]);
    project.store.setUnsaved(TONE, '{{ open');
    expect(findings.in(TONE).map(({ reported }) => reported.code)).toEqual(['template-syntax']);
  });

  test('has symbols, and is in the context', () => {
    const project = projectOf(SHARED);
    expect(symbolAt(project, TONE, 26)?.symbol).toEqual({ kind: 'variable', id: 'variables.region' });
    expect(symbolAt(project, PATHS.prompt, 14)?.symbol).toEqual({ kind: 'file', id: TONE });
    expect(workContextOf(project, 'general/respond').files.map(({ file }) => file)).toContain(TONE);
  });

  test('is fixed and renamed in, once', () => {
    expect(fixAll(parseFixture(`${SHARED} {{ region }}`).files).files[TONE]).toContain('. {{ variables.region }}');
    const edits = renameReferences(projectOf(SHARED), { kind: 'variable', id: 'variables.region' }, 'area');
    expect(editedTexts(edits)).toEqual({ [TONE]: 'Be kind in {{ variables.area }}.\n' });
  });

  test("keeps one Node's input from being renamed under another", () => {
    const project = projectOf(`${SHARED} {{ inputs.city }}\n  //- respond\n  inputs: { city: { type: string } }`);
    expect(() => renameReferences(project, { kind: 'input', id: 'general/plan.city' }, 'town')).toThrow(
      'general/respond',
    );
  });

  test('is followed when it moves, alone or with its Node', () => {
    const { edits } = mendForMoves(projectOf(SHARED), [{ from: TONE, to: 'prompts/parts/voice.md' }]);
    expect(Object.values(editedTexts(edits))).toEqual(Array(3).fill('{% include "parts/voice.md" %}\n'));
    const project = projectOf(`
      //- system
      {% include "abilities/general/nodes/plan/steps.md" %}
      //- abilities/general/nodes/plan/steps.md`);
    const { change } = planRename(project, 'node', 'general/plan', 'draft');
    expect(editedTexts(change.edits).system).toContain('"abilities/general/nodes/draft/steps.md"');
  });
});

test('a macro that is called must be in the file that it is imported from', () =>
  expectDiagnostics(`
    //- prompt
    {% import "parts.md" as parts %}{{ parts.greet() }}{{ parts.gret() }}{{ parts.maybe is defined }}
                                                                ^^^^ warning template-variable: Did you mean "greet"?
    {% from "parts.md" import greet, part as bye, unused %}{{ greet() }}{{ bye() }}{{ bye() }}
                                     ^^^^ warning template-variable: prompts/parts.md has no macro "part".
    {% import "child.md" as child %}{{ child.greet() }}
    {% for parts in [] %}{{ parts.other() }}{% endfor %}
    //- prompts/parts.md
    {% if true %}{% macro greet() %}Hello{% endmacro %}{% endif %}
    //- prompts/child.md
    {% extends "parts.md" %}`));

test('context takes in what a key of unknown meaning names, and says so', () => {
  const { files } = parseFixture('//- respond\nname: Respond\nuses: [parse_intent]');
  expect(workContextOf(projectOf(files), 'general/respond').files).toContainEqual(
    expect.objectContaining({
      file: PATHS.skill,
      reason: expect.stringContaining('"uses", whose meaning is not known'),
    }),
  );
});

describe('slips', () => {
  const INPUTS = `
      //- respond
      name: Named
      inputs: { city: { type: string }, items: { type: array } }
      //- prompt`;

  test('are reported only for what is declared or built in', () =>
    expectDiagnostics(`${INPUTS}
      {city} {inputs.city} {region} {other} {"city": 1} \${city} {% raw %}{city}{% endraw %}
      ^^^^^^ warning template-braces: {{ inputs.city }}
             ^^^^^^^^^^^^^ warning template-braces: {{ inputs.city }}
                           ^^^^^^^^ warning template-braces: {{ variables.region }}
      {{ city }} {{ inputs.items }} {{ inputs["items"] }} {{ inputs.items() }}
         ^^^^ template-variable: Did you mean "inputs.city"?
                          ^^^^^^ warning template-method: ["items"]
      {{ 1 | uppper | to_yaml }} {{ 1 is defnied }} {{ [] | map("lowr") }}
             ^^^^^^ warning template-filter: "upper"
                                         ^^^^^^^ warning template-filter: "defined"
                                                                 ^^^^ warning template-filter: "lower"
      {% do 1 %}{% for a in [] %}{% break %}{% endfor %}{% trans %}a{% endtrans %}
         ^^ warning template-extension: jinja2.ext.do
                                    ^^^^^ warning template-extension
                                                           ^^^^^ warning template-extension`));

  test('include full-width braces, in a prompt with no other', () =>
    expectDiagnostics(`${INPUTS}
      ｛｛ inputs.city ｝｝ ｛region｝ ｛｛ other ｝｝
      ^^^^^^^^^^^^^^^^^ warning template-braces: prints ｛｛ inputs.city ｝｝ as it is
                        ^^^^^^^^ warning template-braces: {{ variables.region }}`));

  test('are fixed', () => {
    const { files } = parseFixture(`${INPUTS}\n      {{ city }} {{ items }} {{ inputs.items }} {city}`);
    expect(fixAll(files).files[PATHS.prompt]).toBe(
      '{{ inputs.city }} {{ inputs["items"] }} {{ inputs["items"] }} {city}\n',
    );
    expectFix(
      'Change "{city}" to "{{ inputs.city }}"',
      `${INPUTS}\n      To {ci$0ty}.`,
      '//- prompt\nTo {{ inputs.city }}.',
    );
  });
});
