// The certificate behind Chromium's warning page. An extension's debugger may use none of this.
import type { Protocol } from "devtools-protocol";
import type { UntrustedCertificate } from "../../contract/actions/browser-prompts";
import type { CertificateWarning } from "../port";
import { unlessFrameFails } from "../run/timeouts";
import type { CdpSession } from "./connection";
import { evaluate } from "./evaluate";

/** The link is missing when the site, by HSTS, or a policy allows nobody past. */
const CAN_BE_PASSED = `document.querySelector("#proceed-link") !== null`;

async function fingerprintOf(base64: string): Promise<string> {
  const digest = await crypto.subtle.digest(
    "SHA-256",
    Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
  );
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0").toUpperCase()).join(":");
}

export class CertificateWarnings {
  #onState = (_: Protocol.Security.CertificateSecurityState | undefined): void => {};

  constructor(private readonly session: CdpSession) {
    session.on("Security.visibleSecurityStateChanged", (event) =>
      this.#onState(event.visibleSecurityState.certificateSecurityState),
    );
  }

  async read(url: string): Promise<CertificateWarning | undefined> {
    const { session } = this;
    const reported = new Promise<Protocol.Security.CertificateSecurityState | undefined>((resolve) => {
      this.#onState = resolve;
    });
    const state = await unlessFrameFails(session.send("Security.enable").then(() => reported));
    await session.tell("Security.disable");
    const [leaf] = state?.certificate ?? [];
    if (!leaf || !state?.certificateNetworkError) return undefined;
    const { subjectName: subject, issuer, validFrom, validTo, certificateNetworkError: problem } = state;
    const fingerprint = await fingerprintOf(leaf);
    const certificate: UntrustedCertificate = {
      origin: new URL(url).origin,
      subject,
      issuer,
      problem,
      validFrom,
      validTo,
      fingerprint,
    };
    // As with the page's own link, the browser then accepts this one certificate, on this one host.
    const pass = (): Promise<void> =>
      session.tell("Runtime.evaluate", { expression: "certificateErrorPageController.proceed()" });
    return { certificate, pass: (await evaluate({ session }, CAN_BE_PASSED)) ? pass : undefined };
  }
}
