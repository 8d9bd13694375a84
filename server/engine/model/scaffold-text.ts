import { currentLanguage } from '../base/language.ts';

/** The sentences that a new resource holds in place of the user's own, in English and Chinese. */
const SENTENCES = {
  systemPrompt: ['Say who the agent is and how it should behave.', '说明 Agent 的身份和行为方式。'],
  description: ['Say what this does and when to use it', '说明它做什么，以及何时使用'],
  abilityDescription: [
    'Say in one sentence which requests this Ability handles',
    '用一句话说明这个 Ability 处理哪些请求',
  ],
  abilityGuide: [
    'Say here how to choose among the Nodes, in which order to run them, and when the work is done.',
    '在这里说明如何选择 Node、按什么顺序运行，以及何时算完成。',
  ],
  nodeSummary: ['say when to run it', '说明何时运行它'],
  nodePrompt: [
    'Tell the model what to do in this step, and what to return.',
    '告诉模型这一步要做什么，以及要返回什么。',
  ],
  nodeDescription: [
    'Say what this Node does, so that its Ability can tell when to run it.',
    '说明这个 Node 做什么，供 Ability 判断何时调用。',
  ],
  skillDescription: ['Say what this Skill does and when to use it', '说明这个 Skill 做什么，以及何时使用'],
  skillBody: [
    'Write the steps or rules here, in the order in which the model should follow them.',
    '在这里按执行顺序写出步骤或规则。',
  ],
  toolDocstring: [
    'Say what this Tool does. The model reads this to decide when to call it.',
    '说明这个 Tool 做什么。模型据此决定何时调用它。',
  ],
  toolParameter: ['Replace this with the real parameters, each with its type.', '替换为实际的参数，每个都要标注类型。'],
  toolResult: ['What the model gets back.', '返回给模型的内容。'],
  toolReadme: [
    'Say what this Tool is for, what it needs (packages, environment variables) and what it may change.',
    '说明这个 Tool 的用途、它需要什么（依赖包、环境变量），以及它会改动什么。',
  ],
} as const;

export const SCAFFOLD_SENTENCES: readonly string[] = Object.values(SENTENCES).flat();

export function scaffoldText(name: keyof typeof SENTENCES): string {
  return SENTENCES[name][currentLanguage() === 'zh' ? 1 : 0];
}
