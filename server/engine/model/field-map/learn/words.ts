// What keys and fixed values are commonly called. It is the last evidence: values and shapes come first.

/** By our key. A phrase has `_` between its words. English plurals need no entry. */
const CONCEPTS: Readonly<Record<string, string>> = {
  id: 'id identifier slug key uid code 标识 标识符 编号',
  name: 'name title label display_name caption heading 名称 名字 标题 显示名 显示名称 名',
  description:
    'description desc summary about purpose doc detail help intro overview 描述 说明 简介 介绍 摘要 用途 概述',
  nodes: 'node step stage task phase pipeline workflow flow sequence member 节点 步骤 阶段 流程',
  entry: 'entry entrypoint entry_point start first initial begin root head main 入口 起点 起始 开始 首个 初始',
  skills: 'skill 技能',
  tools: 'tool toolset toolbox toolkit function action capability 工具 函数',
  knowledge:
    'knowledge knowledge_base kb rag corpus corpora dataset source document collection library 知识 知识库 资料 语料',
  schedule: 'schedule scheduling trigger flow order ordering run execution 调度 编排 执行',
  when: 'when condition cond if run_if only_if trigger guard precondition predicate activation 条件 触发 触发条件 时机 何时',
  after:
    'after depend depends_on dependency dependencies dep need require prerequisite prereq predecessor upstream previous prev parent wait wait_for waits_for await follow blocked_by preceded_by 依赖 依赖于 前置 前驱 前序 上游 等待 先决 上一步',
  inputs: 'input in param parameter arg argument take accept consume receive 输入 入参 参数',
  outputs: 'output out return result produce provide emit yield export 输出 出参 返回 结果 产出',
  type: 'type kind data_type datatype dtype mode 类型 种类 类别',
  required: 'required mandatory 必填 必需 必须 必选',
  default: 'default default_value fallback initial 默认 默认值 缺省 缺省值',
  from: 'from source src ref bind binding value_from origin wire link 来源 来自 引用 取自 绑定',
  enum: 'enum choice option allowed_value one_of 枚举 可选值 选项',
  items: 'item element 元素',
  properties: 'properties field 属性 字段',
  runtime:
    'runtime llm limit execution exec run engine model generation inference default budget 运行 运行时 执行 限制 模型',
  model: 'model llm model_name 模型 大模型',
  temperature: 'temperature temp 温度',
  max_steps: 'max_step step_limit max_iteration max_iter max_turn max_round 最大步数 步数 最大轮数 步数上限',
  max_tokens: 'max_token token_limit max_output_token 最大token 最大令牌 令牌上限',
  timeout_seconds: 'timeout timeout_second timeout_sec timeout_s time_limit 超时 超时秒数 超时时间 时限',
  metadata: 'metadata meta project agent app info about 元数据 元信息 项目 信息',
  version: 'version ver release 版本 版本号',
  default_ability: 'default_ability ability default entry start main initial 默认能力 能力 默认 入口',
  variables: 'variable var constant global param parameter value context 变量 常量 参数',
  integrations: 'integration service connector external provider 集成 服务',
  url: 'url uri endpoint address href 地址 端点 网址',
  transport: 'transport protocol 传输 协议',
  headers: 'header 请求头',
  auth: 'auth authentication authorization credential login 认证 鉴权 授权',
  token_env: 'token_env token_var token_variable env_var 令牌变量',
  client_id: 'client_id 客户端',
  scopes: 'scope 范围',
  command: 'command cmd exec executable program bin run 命令 程序',
  args: 'arg argument argv param 参数',
  env: 'env environment 环境 环境变量',
  cwd: 'cwd workdir working_dir working_directory dir directory 工作目录 目录',
  state: 'state status 状态',
  enabled: 'enabled enable active on allowed exposed 启用 开启 可用',
  permissions: 'permission perm access scope effect capability capabilities right 权限',
  input_schema: 'input_schema input parameter param arg argument schema 输入 参数 入参',
  output_schema: 'output_schema output return result 输出 返回 出参',
  web: 'web network net internet http browser 网络 网页 联网',
  files: 'file filesystem file_system fs disk 文件',
  read: 'read get fetch view browse 读 读取',
  write: 'write post send modify edit 写 写入',
  delete: 'delete remove 删除',
  default_control: 'default default_control fallback otherwise else unlisted 默认 缺省',
  local: 'local builtin native python 本地',
  mcp: 'mcp remote server 远程',
  path: 'path dir directory folder location root source src 路径 目录 位置',
  external: 'external outside 外部',
  top_k: 'top_k topk k top_n limit max_result 条数 返回条数 召回数',
  chunk_size: 'chunk_size chunk passage_size 分块 块大小 切片',
  /** Keys that only group others. */
  wrapper:
    'spec config configuration setting option meta metadata info definition def node ability policy server connection data main general basic resource use 配置 设置 定义 规格 信息 基本信息 元数据 节点 能力 策略 连接 资源',
  /** Keys whose names are plainly something other than a grant, or what runs first. */
  otherwise:
    'next then before successor downstream goto go_to trigger transition route branch fallback error failure fail success retry exit end final last finish except exception exclude excluded without not no non never dont unused unavailable deny denied denylist block blocklist blacklist disable disabled disallow disallowed forbid forbidden ban banned skip optional conflict parallel related see_also deprecated 下一 后续 后继 下游 之前 跳转 分支 回退 兜底 失败 错误 成功 出口 结束 终点 排除 不可 不得 不能 不允许 例外 禁用 禁止 拒绝 黑名单 可选 冲突 并行 相关',
  off: 'disabled disable off inactive hidden blocked 禁用 停用 关闭',
};

/** By our fixed value. The first that fits counts, so `auto_approve` is read before `approve`. */
const VALUES: readonly (readonly [string, string])[] = [
  [
    'allow',
    'auto_approve auto_approved no_confirm no_approval no_ask without_approval preapproved 无需确认 免确认 自动批准',
  ],
  [
    'deny',
    'deny denied denylist block blocked blocklist blacklist forbid forbidden ban banned never reject rejected refuse disallow disallowed not_allowed prohibit prohibited disable disabled 禁止 拒绝 禁用 黑名单 阻止 屏蔽 不允许',
  ],
  ['ask', 'ask asklist confirm confirmation confirmlist prompt approval consent manual 询问 确认 审批 人工'],
  [
    'allow',
    'allow allowed allowlist whitelist permit permitted always auto trusted grant granted accept enabled 允许 白名单 放行 许可 自动',
  ],
  ['string', 'string str text 字符串 文本'],
  ['integer', 'integer int long 整数 整型'],
  ['number', 'number float double decimal num numeric 数字 数值 浮点数'],
  ['boolean', 'boolean bool 布尔 布尔值'],
  ['array', 'array list seq 数组 列表'],
  ['object', 'object dict map json obj record 对象 字典'],
  ['remote', 'remote http https sse streamable_http url 远程'],
  ['local', 'local stdio process command 本地'],
  ['http', 'http streamable_http'],
  ['none', 'none 无'],
  ['bearer', 'bearer token 令牌'],
  ['oauth', 'oauth oauth2'],
  ['read', 'read readonly read_only 读 读取 只读'],
  ['write', 'write modify 写 写入'],
  ['destructive', 'destructive delete dangerous 破坏性 删除 危险'],
  ['network', 'network net internet 网络 联网'],
];

/** They say nothing of what a key is for. */
const FILLER =
  /^(?:id|ref|list|name|use|used|using|is|the|of|at|local|mcp|builtin|available|allowed|enabled|required)$/;
const CHINESE_FILLER = /列表|清单|集合|可用|使用的?|所需|本地|是否/g;
const NEGATION = /(?:^|_)(?:no|not|non|never|dont|don_t|without|cannot)(?:_|$)|[不无非勿未免]/;
const DENIAL =
  /(?:^|_)(?:not|never|dont|don_t|cannot)_(?:allow|permit|use|run|call|tool)|不[得可能准许]?(?:允许|使用|调用)/;
const HAN = /\p{Script=Han}/u;

/** `skillIDs` and `skill-ids` are both `skill_id`. */
function wordsOfKey(key: string): string[] {
  const spaced = key
    .normalize('NFKC')
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/\p{Script=Han}+/gu, ' $& ');
  return (spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) =>
    word.replace(/(?<=..[^s])s$|(?<=^id)s$/, ''),
  );
}

const phrasesByText = new Map<string, readonly string[]>();

function phrasesOf(text = ''): readonly string[] {
  const phrases = phrasesByText.get(text) ?? text.split(' ').flatMap((phrase) => wordsOfKey(phrase).join('_') || []);
  phrasesByText.set(text, phrases);
  return phrases;
}

function withoutFiller(words: readonly string[]): string[] {
  return words.map((word) => word.replace(CHINESE_FILLER, '')).filter((word) => word !== '' && !FILLER.test(word));
}

function likenessTo(phrases: readonly string[], key: string): number {
  const words = wordsOfKey(key);
  const whole = words.join('_');
  if (phrases.includes(whole) || phrases.includes(withoutFiller(words).join('_'))) return 1;
  const holds = (phrase: string): boolean =>
    HAN.test(phrase) ? phrase.length > 1 && whole.includes(phrase) : `_${whole}_`.includes(`_${phrase}_`);
  return phrases.some(holds) ? 0.6 : 0;
}

/** 1 for a word for our key, 0.6 for a key that has such a word among others, else 0. */
export function likeness(ourKey: string, key: string): number {
  return likenessTo(phrasesOf(CONCEPTS[ourKey]), key);
}

/** The last key of a path that says something: `tools` in `tools.local`. */
export function tellingKey(path: readonly string[]): string {
  return path.findLast((key) => withoutFiller(wordsOfKey(key)).length > 0) ?? path.at(-1) ?? '';
}

let vocabulary: ReadonlySet<string> | undefined;

/** Whether each word of a key is one that is listed here, so that it is hardly a slip of the finger. */
export function isKnownWord(key: string): boolean {
  vocabulary ??= new Set(
    [...Object.values(CONCEPTS), ...VALUES.map(([, text]) => text)]
      .flatMap(phrasesOf)
      .flatMap((each) => each.split('_')),
  );
  return withoutFiller(wordsOfKey(key)).every((word) => vocabulary?.has(word));
}

/** Which of our fixed values a text stands for. With `within`, it may have other words too, as a key does. */
export function fixedValueOf(ours: readonly unknown[], text: unknown, within = false): string | undefined {
  if (typeof text !== 'string') return undefined;
  if (ours.includes(text)) return text;
  const whole = wordsOfKey(text).join('_');
  const isListed = (): boolean => VALUES.some(([, texts]) => phrasesOf(texts).includes(whole));
  // `do_not_allow` denies, and what `never_ask` does is open.
  if (within && NEGATION.test(whole) && !isListed())
    return ours.includes('deny') && DENIAL.test(whole) ? 'deny' : undefined;
  const fits = (phrases: readonly string[]): boolean =>
    within ? likenessTo(phrases, text) > 0 : phrases.includes(whole);
  const listed = VALUES.find(([word, texts]) => ours.includes(word) && fits(phrasesOf(texts)));
  return listed?.[0] ?? (ours.includes(whole) ? whole : undefined);
}
