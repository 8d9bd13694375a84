// A user's script. The install test compiles and runs it against the installed package.
import { openProject, type Project } from 'trismind-lsp';

const project: Project = await openProject('agent', { language: 'zh' });
const codes: string[] = (await project.validate()).diagnostics.map(({ code }) => code);
const skills: string[] = (await project.list({ kind: 'skill' })).map(({ id }) => id);
const { moved } = await project.rename({ kind: 'skill', id: 'shelf-card', newId: 'card', dryRun: true });
const refusal = await project.mcp.schema({ id: 'nothing', tool: 'x' }).catch((error) => error.code);
console.log(JSON.stringify({ codes, skills, moved, refusal }));

export async function misuses() {
  // @ts-expect-error There is no such kind.
  await project.list({ kind: 'skills' });
  // @ts-expect-error The new id is required.
  await project.rename({ kind: 'skill', id: 'a' });
  // @ts-expect-error The result has a type.
  return (await project.validate()).problems;
}
