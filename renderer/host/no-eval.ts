import { z } from "zod";

// Zod tries `eval` as it builds a schema, which the content security policy reports as a violation.
z.config({ jitless: true });
