import { expect } from 'vitest';
import { openProject } from '../../server/engine/host/open.ts';
import { query, write } from '../../server/engine/operations/run.ts';
import { snapshot } from '../changes/writes.ts';
import { type Files, parseFixture } from '../support/fixture.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';

export const TWO_ABILITIES = `
  //- ability
  name: General
  description: Answers questions.
  nodes:
    - plan # first
    - respond
    - spare
  skills: [parse_intent]
  //- ability.md
  Plan first.

  ## Nodes

  - ´plan´: plans, by [the notes](notes.md)
    and on a second line
  - ´respond´: answers
  - ´spare´: waits
  //- abilities/general/notes.md
  Notes.
  //- plan
  name: Plan
  outputs:
    steps: {type: string}
  //- respond
  name: Respond
  inputs:
    steps: {type: string, from: plan.steps}
  //- prompt
  Follow {{ inputs.steps }} in {{ variables.region }}.
  //- abilities/general/nodes/spare/node.yaml
  name: Spare
  //- abilities/general/nodes/spare/prompt.md
  Wait.
  //- abilities/general/nodes/spare/description.md
  See [the notes](../../notes.md).
  //- abilities/other/ability.yaml
  name: Other
  description: Does the rest.
  nodes: [rest]
  tools: [weather]
  //- abilities/other/ability.md
  Rest.

  ## Nodes

  - ´rest´: rests
  //- abilities/other/nodes/rest/node.yaml
  name: Rest
  //- abilities/other/nodes/rest/prompt.md
  Rest.
  //- abilities/other/nodes/rest/description.md
  Rests.`;

export const FILES = parseFixture(TWO_ABILITIES).files;

/** A project on the disk, with a state folder of its own. */
export function onDisk(files: Files = FILES, variables = {}) {
  const [root, state] = [scratchFolder(), scratchFolder()];
  writeFiles(root, files);
  const env = { XDG_STATE_HOME: state, ...variables };
  const run = (name, input = {}, options = {}): Promise<any> => write(root, name, input as never, { env, ...options });
  return {
    root,
    state,
    env,
    run,
    ask: (name, input = {}): Promise<any> => query(openProject(root), name, input as never, { env }),
    files: () => readFiles(root),
    /** The refusal as `code: message`, once it is seen to have changed nothing. */
    refusal: async (name, input = {}) => {
      const before = snapshot(root);
      const error = await run(name, input).then(
        () => expect.unreachable('The write went ahead.'),
        (thrown) => thrown,
      );
      expect(snapshot(root)).toEqual(before);
      return `${error.code}: ${error.message}`;
    },
  };
}
