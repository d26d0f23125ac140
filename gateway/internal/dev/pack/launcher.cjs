#!/usr/bin/env node
// Runs the binary from this platform's package, which has this package's name and the platform's.
"use strict";
const { spawn } = require("node:child_process");
const { readFileSync } = require("node:fs");

/** @type {{name: string}} */
const { name } = JSON.parse(readFileSync(`${__dirname}/package.json`, "utf8"));
const platformPackage = `${name}-${process.platform}-${process.arch}`;

/** @returns {string} */
function findBinary() {
  try {
    return require.resolve(`${platformPackage}/browser-gateway${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    console.error(`browser-gateway: the package ${platformPackage} is not installed. Install its file from the same release beside this one.`);
    return process.exit(1);
  }
}

const binary = findBinary();
const args = process.argv.slice(2);
if (process.platform !== "win32") process.execve?.(binary, [binary, ...args], process.env); // older Nodes stay as the parent

const child = spawn(binary, args, { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) process.on(signal, () => child.kill(signal));
child.on("error", (error) => {
  console.error(`browser-gateway: ${error.message}`);
  process.exit(1);
});
child.on("exit", (code) => process.exit(code ?? 1));
