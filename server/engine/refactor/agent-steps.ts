import { recordAt } from '../base/data.ts';
import { t } from '../base/language.ts';
import { needsPerson } from './agent-guard.ts';
import { inStep } from './reshape/apply.ts';

const AGENT_STEPS = ['create', 'delete', 'rename', 'move', 'copy', 'set', 'unset'];

/** An agent's steps, held to what its other tools may do. `guardAgentWrite` then judges their whole effect. */
export function agentSteps(steps: readonly unknown[]): unknown[] {
  return steps.map((step, index) => {
    const { op, kind, force } = recordAt(step);
    if (typeof op !== 'string') return step;
    const refuse = (cause: string): unknown => inStep(index, op, needsPerson(cause));
    if (!AGENT_STEPS.includes(op)) {
      const names = AGENT_STEPS.join(', ');
      throw refuse(t(`An agent's steps are ${names}.`, `Agent 可用的步骤是 ${names}。`));
    }
    if (force !== undefined && force !== false) throw refuse(t('This would force a write.', '此操作会强制写入。'));
    if (op === 'create' && (kind === 'mcp' || kind === 'knowledge'))
      throw refuse(t('This would add an MCP server or Knowledge.', '此操作会添加 MCP 服务器或 Knowledge。'));
    // All that an agent sends is in its transcript, so it may write no literal secret.
    return op === 'set' ? { ...recordAt(step), visible: true } : step;
  });
}
