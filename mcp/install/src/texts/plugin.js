// Hints that point Kilo to the gyrfalcon tools. They change no call, and a failure only means no hint.
import { execFile } from "node:child_process";

/** @type {string[]} */
const [program, ...options] = ["gyrfalcon", "hook"];

/**
 * @param {string} event
 * @param {object} input
 * @returns {Promise<string>} The hint, which is empty if there is none.
 */
function hint(event, input) {
  /** @type {Promise<string>} */
  const printed = new Promise((resolve) => {
    const child = execFile(program, [...options, event], { timeout: 5000 }, (_, stdout) => resolve(stdout));
    child.stdin?.on("error", () => {}).end(JSON.stringify(input));
  });
  return printed.then((text) => String(JSON.parse(text).hookSpecificOutput.additionalContext)).catch(() => "");
}

/** @param {{ directory?: string }} context */
async function server({ directory }) {
  /** @type {Promise<string> | undefined} */
  let opening;
  return {
    /**
     * A subagent's session begins with a message too.
     * @param {unknown} _
     * @param {{ message: { system?: string } }} output
     */
    "chat.message": async (_, { message }) => {
      const text = await (opening ??= hint("session-start", { cwd: directory }));
      if (text) message.system = message.system ? `${message.system}\n\n${text}` : text;
    },
    /**
     * @param {{ tool: string, args?: unknown }} input
     * @param {{ output?: string }} output
     */
    "tool.execute.after": async ({ tool, args }, output) => {
      if (!["grep", "glob", "bash"].includes(tool) || typeof output?.output !== "string") return;
      const text = await hint("pre-tool-use", { cwd: directory, tool_name: tool, tool_input: args });
      if (text) output.output += `\n\n${text}`;
    },
  };
}

export default { id: "gyrfalcon", server };
