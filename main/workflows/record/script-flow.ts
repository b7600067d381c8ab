// Which of a script's texts can reach a call, through its variables, lists, objects and functions. It goes by names, not scopes.
import type { AnyNode, CallExpression, Function as FunctionNode } from "acorn";
import { full } from "acorn-walk";
import { functionsIn, nameOf, parseScript } from "./script-literals";

/** The way into a value, by keys. `undefined` is any key. */
type Keys = (string | undefined)[];

/** `undefined` is a text that the code does not spell out. */
type Source = string | undefined;

export interface Flow {
  /** The texts in the call before that argument, which name its element. */
  about: string[];
  sources: Source[];
  /** The texts and numbers that its text is put together or worked out from. */
  ingredients: string[];
  /** Its text may be something that the script waited for, as it does for a reading of the page. */
  mayBeRead: boolean;
  /** Its element is not always the same, as in a helper that takes a selector. */
  hasSeveralFields: boolean;
}

/** A text arrives `whole`, `joined` to others or `computed` with. What is `read` is in no code. */
interface Origin {
  text?: string | undefined;
  way: "whole" | "joined" | "computed" | "read";
}

const KEEPS_ARGUMENT = /^(String|freeze)$/;
const KEEPS_RECEIVER = /^(trim|toString|at)$/;
const LOCATES = /^(locator|filter|getBy\w+|\$\$?|waitForSelector)$/;
const VISITS_ITEMS = /^(forEach|map|flatMap)$/;

const joined = (origins: Origin[]): Origin[] =>
  origins.map((origin) => (origin.way === "whole" ? { ...origin, way: "joined" } : origin));

const computed = (origins: Origin[]): Origin[] => [
  { way: "computed" },
  ...origins.map((origin): Origin => (origin.way === "read" ? origin : { ...origin, way: "computed" })),
];

function resultsOf({ body }: FunctionNode): (AnyNode | null | undefined)[] {
  if (body.type !== "BlockStatement") return [body];
  const results: (AnyNode | null | undefined)[] = [];
  full(body, (node) => node.type === "ReturnStatement" && results.push(node.argument));
  return results;
}

class Bindings {
  readonly #byName = new Map<string, { value: AnyNode; keys: Keys }[]>();
  readonly #functions: Map<string, FunctionNode>;

  constructor(
    program: AnyNode,
    private readonly params: Record<string, string>,
  ) {
    this.#functions = functionsIn(program);
    full(program, (node) => {
      if (node.type === "VariableDeclarator") this.#bind(node.id, node.init);
      if (node.type === "AssignmentExpression" || node.type === "AssignmentPattern") this.#bind(node.left, node.right);
      if (node.type === "ForOfStatement") {
        const item = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
        this.#bind(item, node.right, [undefined]);
      }
      if (node.type !== "CallExpression") return;
      const { callee, arguments: given } = node;
      for (const [index, param] of this.#functions.get(nameOf(callee) ?? "")?.params.entries() ?? [])
        this.#bind(param, given[index]);
      if (
        callee.type === "MemberExpression" &&
        VISITS_ITEMS.test(nameOf(callee) ?? "") &&
        given[0] &&
        "params" in given[0]
      )
        this.#bind(given[0].params[0], callee.object, [undefined]);
    });
  }

  #bind(pattern: AnyNode | null | undefined, value: AnyNode | null | undefined, keys: Keys = []): void {
    if (!pattern || !value) return;
    if (pattern.type === "Identifier")
      this.#byName.set(pattern.name, [...(this.#byName.get(pattern.name) ?? []), { value, keys }]);
    if (pattern.type === "AssignmentPattern") this.#bind(pattern.left, value, keys);
    if (pattern.type === "ArrayPattern")
      for (const [index, item] of pattern.elements.entries()) this.#bind(item, value, [...keys, String(index)]);
    if (pattern.type === "ObjectPattern")
      for (const part of pattern.properties)
        if (part.type === "Property") this.#bind(part.value, value, [...keys, nameOf(part.key)]);
  }

  #calledBy(node: AnyNode): FunctionNode | undefined {
    const isOwn = node.type === "CallExpression" && node.callee.type === "Identifier";
    return isOwn ? this.#functions.get(nameOf(node.callee) ?? "") : undefined;
  }

  /** `followed` keeps a name that is defined by itself, or reached in many ways, from being followed without end. */
  originsOf(node: AnyNode | null | undefined, keys: Keys = [], followed = new Set<string>()): Origin[] {
    const from = (inner: AnyNode | null | undefined, way = keys): Origin[] => this.originsOf(inner, way, followed);
    const isFirstVisit = (name: string): boolean => {
      const way = [name, ...keys.slice(0, 3)].join();
      return !followed.has(way) && Boolean(followed.add(way));
    };
    const [key, ...rest] = keys;
    switch (node?.type) {
      case "Literal":
        return /^(string|number)$/.test(typeof node.value) ? [{ text: String(node.value), way: "whole" }] : [];
      case "TemplateLiteral": {
        const parts = [
          ...node.quasis.flatMap(({ value }): Origin[] => (value.cooked ? [{ text: value.cooked, way: "whole" }] : [])),
          ...node.expressions.flatMap((each) => from(each)),
        ];
        return node.expressions.length > 0 ? joined(parts) : parts;
      }
      case "Identifier": {
        const bound = this.#byName.get(node.name);
        if (!bound) return [{ text: node.name === "params" && key ? this.params[key] : undefined, way: "whole" }];
        return isFirstVisit(node.name)
          ? bound.flatMap(({ value, keys: inside }) => from(value, [...inside, ...keys]))
          : [];
      }
      case "MemberExpression":
        return from(node.object, [
          node.computed && node.property.type !== "Literal" ? undefined : nameOf(node),
          ...keys,
        ]);
      case "ArrayExpression":
        return node.elements.flatMap((item, index) => (!key || key === String(index) ? from(item, rest) : []));
      case "ObjectExpression":
        return node.properties.flatMap((part) => {
          if (part.type === "SpreadElement") return from(part.argument);
          return !key || key === nameOf(part.key) ? from(part.value, rest) : [];
        });
      case "ChainExpression":
        return from(node.expression);
      case "UnaryExpression":
      case "SpreadElement":
        return computed(from(node.argument, []));
      case "ConditionalExpression":
        return [...from(node.consequent), ...from(node.alternate)];
      case "LogicalExpression":
        return [...from(node.left), ...from(node.right)];
      case "BinaryExpression":
        return (node.operator === "+" ? joined : computed)([...from(node.left), ...from(node.right)]);
      case "AwaitExpression":
        return this.#calledBy(node.argument) ? from(node.argument) : [{ way: "read" }];
      case "NewExpression":
      case "CallExpression": {
        const [name, own] = [nameOf(node.callee) ?? "", this.#calledBy(node)];
        const receiver = node.callee.type === "MemberExpression" ? [node.callee.object] : [];
        if (own) return isFirstVisit(`${name}()`) ? resultsOf(own).flatMap((result) => from(result)) : [];
        if (KEEPS_ARGUMENT.test(name)) return from(node.arguments[0]);
        if (KEEPS_RECEIVER.test(name)) return from(receiver[0]);
        if (name === "join") return joined(from(receiver[0]));
        // These unpack a list or an object, and leave its texts as they are.
        if (/^(entries|values)$/.test(name)) return from(node.arguments[0] ?? receiver[0], []);
        return computed([...receiver, ...node.arguments].flatMap((part) => from(part, [])));
      }
      default:
        return [{ way: "computed" }];
    }
  }
}

/** What picks the element of a call such as `page.fill(selector, text)`, `page.locator(selector).fill(text)` or `field.fill(text)`. */
function fieldOf({ callee }: CallExpression, texts: AnyNode[]): AnyNode | undefined {
  const receiver = callee.type === "MemberExpression" ? callee.object : undefined;
  if (texts.length > 1) return texts[0];
  return receiver?.type === "CallExpression" ? receiver.arguments.at(-1) : receiver;
}

/** For each call of these methods, what its text may be. `page.fill(selector, text)` has it second. */
export function flowsInto(code: string, methods: RegExp, params: Record<string, string> = {}): Flow[] {
  const { program } = parseScript(code);
  const bindings = new Bindings(program, params);
  const calls: CallExpression[] = [];
  full(
    program,
    (node) => node.type === "CallExpression" && methods.test(nameOf(node.callee) ?? "") && calls.push(node),
  );
  return calls.map((call) => {
    const texts = call.arguments.filter(({ type }) => type !== "ObjectExpression");
    const about: string[] = [];
    for (const part of [call.callee, ...texts.slice(0, -1)]) {
      full(part, (node) => {
        if (node.type === "Identifier") about.push(node.name);
        if (node.type === "Literal") about.push(String(node.value));
      });
    }
    const origins = bindings.originsOf(texts.at(-1));
    const field = fieldOf(call, texts);
    const fields = bindings.originsOf(field).filter(({ text, way }) => !text || way !== "computed");
    const isSpelledOut = /^(Literal|ObjectExpression)$/.test(field?.type ?? "Literal");
    return {
      about,
      sources: origins.map(({ text, way }) => (way === "computed" ? undefined : text)),
      ingredients: origins.flatMap(({ text, way }) => (text && way !== "whole" ? text : [])),
      mayBeRead: origins.some(({ way }) => way === "read"),
      hasSeveralFields: !isSpelledOut && fields.length > 1,
    };
  });
}

/** Which of a script's `params` go into a locator, and which into `Number`. One that the code tests first is its own business. */
export function usesOfParams(code: string, keys: string[]): { locating: string[]; counted: string[] } {
  const { program } = parseScript(code);
  const marks = Object.fromEntries(keys.map((key) => [key, `\0${key}`]));
  const bindings = new Bindings(program, marks);
  const [locating, counted, tested]: [Origin[], Origin[], Origin[]] = [[], [], []];
  full(program, (node) => {
    if (node.type === "IfStatement" || node.type === "ConditionalExpression")
      tested.push(...bindings.originsOf(node.test));
    if (node.type === "LogicalExpression") tested.push(...bindings.originsOf(node.left));
    if (node.type !== "CallExpression") return;
    const given = (): Origin[] => node.arguments.flatMap((each) => bindings.originsOf(each));
    if (LOCATES.test(nameOf(node.callee) ?? "")) locating.push(...given());
    if (nameOf(node.callee) === "Number") counted.push(...given().filter(({ way }) => way === "whole"));
  });
  const keysIn = (origins: Origin[]): string[] => keys.filter((key) => origins.some(({ text }) => text === marks[key]));
  const isUntested = (key: string): boolean => !keysIn(tested).includes(key);
  return { locating: keysIn(locating).filter(isUntested), counted: keysIn(counted).filter(isUntested) };
}
