import type { Project } from '../../engine/api/index.ts';
import { agentsOperations } from '../../engine/operations/agents.ts';
import { fixOperation, fixOperationFor } from '../../engine/operations/fix.ts';
import { knowledgeOperations } from '../../engine/operations/knowledge.ts';
import { createResource, filesListingNode, manageOperations, planCreate } from '../../engine/operations/manage.ts';
import { mcpOperations } from '../../engine/operations/mcp.ts';
import type { Query, Write } from '../../engine/operations/operation.ts';
import { validateQuery } from '../../engine/operations/validate.ts';

export type Operation = Query<unknown> | Write<unknown>;

const OPERATIONS: readonly Operation[] = [
  validateQuery,
  fixOperation,
  ...manageOperations,
  ...mcpOperations,
  ...knowledgeOperations,
  ...agentsOperations,
];

export function operationFor(command: string): Operation | undefined {
  return OPERATIONS.find(({ name }) => `trismind.${name}` === command);
}

/** A write plans from the disk, but some must also know what the editor shows. */
export function seeingUnsaved(write: Write<unknown>, live: Project): Write<unknown> {
  if (write.name === fixOperation.name) return fixOperationFor(live);
  return write.name === createResource.name ? createFor(live) : write;
}

/** A new Node is not listed a second time in a file whose unsaved text already lists it. */
function createFor(live: Project): typeof createResource {
  return {
    ...createResource,
    plan: (project, { kind, id, ...options }) =>
      planCreate(project, kind, id, { ...options, listedIn: kind === 'node' ? filesListingNode(live, id) : [] }),
  };
}
