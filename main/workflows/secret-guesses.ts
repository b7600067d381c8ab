// Guesses, from names alone, at what holds a password. They stand in until a browser has said which fields are secret.
import type { Step, Workflow } from "../contract/workflows/workflow";

const SECRET_NAME = /(pass(word|wd|code|phrase)?|pwd?|secret|token|api_?key|^pin|cv[cv]|otp)$/i;
const SECRET_FIELD =
  /pass(word|wort|wd|code|phrase)|\b(pass|pwd?|pin)\b|kennwort|mot de passe|contraseña|senha|wachtwoord|hasło|lösenord|şifre|пароль|密码|パスワード|비밀번호/i;

/** Of a variable or a parameter. */
export function isNamedAsSecret(name = ""): boolean {
  return SECRET_NAME.test(name);
}

/** Of a label, a selector or a heading. */
export function namesSecretField(words: string): boolean {
  return SECRET_FIELD.test(words);
}

function fieldsOf({ args }: Step): object[] {
  return "fields" in args ? args.fields : "text" in args ? [args] : [];
}

/** Whether a parameter is a secret, also if the workflow does not declare it so. */
export function holdsSecret({ params, steps }: Workflow, name: string): boolean {
  const words = [name, params[name]?.label ?? ""];
  for (const { text, ...element } of steps.flatMap(fieldsOf) as { text?: string }[]) {
    if (text?.replaceAll(" ", "") === `{{${name}}}`) words.push(JSON.stringify(element));
  }
  return Boolean(params[name]?.secret) || isNamedAsSecret(name) || words.some(namesSecretField);
}
