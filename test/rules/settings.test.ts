import { expect, test } from 'vitest';
import { referencesTo } from '../../server/engine/model/reference-index.ts';
import { expectDiagnostics, projectOf } from '../support/fixture.ts';

test('a comment silences its own line or, alone, the next', () =>
  expectDiagnostics(`
    //- respond
    name: Respond
    skills:
      - one # trismind-ignore: ref-unresolved
      - two
        ^^^ ref-unresolved
      # trismind-ignore: schema, ref-unresolved -- made elsewhere
      - three
      - four # trismind-ignore: schema
        ^^^^ ref-unresolved
    //- prompt
    <!-- trismind-ignore: template-variable -->
    {{ a }}
    <!-- trismind-ignore: template-variable --> {{ b }}
    {{ c }}
       ^ template-variable
  `));

test('levels, and overrides of which the last match wins', () =>
  expectDiagnostics(`
    //- settings
    rules: { ref-unresolved: warning, unknown-key: error }
    overrides:
      - { files: ["abilities/**"], rules: { unknown-key: "off" } }
      - { files: ["**/plan/*.yaml"], rules: { unknown-key: warning } }
    //- plan
    name: Plan
    own: 1
    ^^^ warning unknown-key
    skills: [gone]
             ^^^^ warning ref-unresolved
    //- respond
    name: Respond
    own: 1
    //- policy
    wbe: {}
    ^^^ unknown-key
  `));

test.each(['abilities/**', 'abilities/general', './abilities/', '**/node.yaml'])(
  'ignoring %s hides faults, not references',
  async (glob) => {
    const fixture = `
    //- settings
    ignore: ["${glob}"]
    //- plan
    name: Plan
    skills: [gone, parse_intent]
  `;
    await expectDiagnostics(fixture);
    expect(referencesTo(projectOf(fixture), { kind: 'skill', id: 'parse_intent' })).toHaveLength(1);
  },
);

test("a project's schema replaces the bundled one, and adds to its references", () =>
  expectDiagnostics(`
    //- settings
    schemas: { node: schemas/node.json }
    //- schemas/node.json
    { "properties": { "helpers": { "items": { "x-trismind-ref": "skill" } }, "retries": { "type": "integer" } } }
    //- plan
    helpers: [gone]
              ^^^^ ref-unresolved
    skills: [lost]
             ^^^^ ref-unresolved
    retries: many
             ^^^^ schema
  `));

test('a schema that cannot be used leaves the bundled one in force', () =>
  expectDiagnostics(`
    //- settings
    schemas:
      node: gone.json
            ^^^^^^^^^ schema-invalid: no such file
      policy: https://example.com/policy.json
              ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ schema-invalid: in the project
    //- plan
    name: [Plan]
          ^^^^^^ schema
  `));
