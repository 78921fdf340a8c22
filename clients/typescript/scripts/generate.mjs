// Writes src/generated from the OpenAPI document. With --check, fails if it is out of date.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

const HEAD = "// Made from gateway/openapi.json by `make generate`. Do not edit.\n\n";
const document = JSON.parse(readFileSync(new URL("../../../gateway/openapi.json", import.meta.url), "utf8"));
const schemas = document.components.schemas;

const nameOf = (reference) => reference.$ref.split("/").at(-1);
const camelCase = (name) => name[0].toLowerCase() + name.slice(1).replace(/_(.)/g, (_, first) => first.toUpperCase());
const isSent = (name) => /(Input|Arguments)$/.test(name);

/** The fields that an operation takes, from its path, its query and its body. */
function fieldsOf(operation) {
  const body = operation.requestBody && schemas[nameOf(operation.requestBody.content["application/json"].schema)];
  return [
    ...operation.parameters
      .filter((each) => each.name)
      .map(({ name, required, schema, description }) => ({ name, required, schema: { ...schema, description } })),
    ...Object.entries(body?.properties ?? {}).map(([name, schema]) => ({
      name,
      schema,
      required: body.required?.includes(name),
    })),
  ];
}

function callOf(path, verb, operation) {
  const [[mediaType, { schema }]] = Object.entries(operation.responses[200].content);
  const { next_page_token: paged, ...others } = schemas[nameOf(schema)].properties ?? {};
  const [items, ...more] = Object.keys(others);
  // With more in a page than its items, the items alone would lose it.
  const shape = mediaType !== "application/json" ? "stream" : paged && !more.length ? "pages" : "call";
  const fields = fieldsOf(operation).filter((field) => shape !== "pages" || field.name !== "page_token");
  const route = {
    verb: verb.toUpperCase(),
    path,
    ...(fields.some((field) => field.name === "request_id") && { writes: true }),
    ...(shape === "pages" && { items }),
    ...(shape === "stream" && { stream: mediaType }),
  };
  const result = nameOf(shape === "pages" ? others[items].items : schema);
  return { name: operation.operationId, description: operation.description, shape, fields, route, result };
}

function argumentsSchema({ fields }) {
  const properties = Object.fromEntries(fields.map((field) => [field.name, field.schema]));
  return { type: "object", properties, required: fields.filter((each) => each.required).map((each) => each.name) };
}

function argumentType(call, { name, schema }) {
  const item = schema.items?.$ref && nameOf(schema.items);
  // What one call gave may be passed to another.
  const given = item?.replace(/Input$/, "");
  if (given !== item && given in schemas) return `readonly (types.${item} | types.${given})[]`;
  if (schema.$ref) return `types.${nameOf(schema)}`;
  return schema.type === "string" ? "string" : `types.${call.name}Arguments["${name}"]`;
}

/** As in the Python client, required fields come by position and the rest by name. */
function method(call) {
  const required = call.fields.filter((field) => field.required);
  const taken = required.map(({ name }) => `"${name}"`).join(" | ") || "never";
  const values = required.map(({ name }) => (name.includes("_") ? `${name}: ${camelCase(name)}` : name));
  const parameters = [
    ...required.map((field) => `${camelCase(field.name)}: ${argumentType(call, field)}`),
    `options?: Options<types.${call.name}Arguments, ${taken}>`,
  ];
  const returns =
    call.shape === "call" ? `Promise<types.${call.result}>` : `AsyncGenerator<types.${call.result}, void>`;
  return `
  /** ${call.description.replaceAll("*/", "*\\/")} */
  ${camelCase(call.name)}(
    ${parameters.join(",\n    ")},
  ): ${returns} {
    const route = ${JSON.stringify(call.route)};
    return this.${call.shape}(route, { ${["...options", ...values].join(", ")} });
  }
`;
}

function renderClient(calls) {
  return `import { Caller, type Options } from "../caller.js";
import type * as types from "./types.js";

/** Calls a Tiermem over REST. Make one, and share it. */
export class Client extends Caller {${calls.map(method).join("")}}
`;
}

function transform(schema, { path }) {
  if (schema.format === "int64" && [schema.type].flat().includes("integer")) {
    throw new Error(`${path} is a 64-bit number, which JavaScript would round. Send it as a string.`);
  }
  if (schema.format !== "date-time" || !isSent(path.split("/")[3])) return undefined;
  return ts.factory.createTypeReferenceNode("Date | string | null");
}

/** Each schema under its own name, so that editors and errors show `Fact` and not a path to it. */
async function renderTypes(calls) {
  const named = Object.fromEntries([
    ...Object.entries(schemas).filter(([name]) => !name.endsWith("Request")),
    ...calls.map((call) => [`${call.name}Arguments`, argumentsSchema(call)]),
  ]);
  const nodes = await openapiTS({ ...document, paths: {}, components: { schemas: named } }, { transform });
  const components = nodes.find((node) => node.name?.text === "components");
  const members = components.members.find((member) => member.name.text === "schemas").type.members;
  const aliases = members.map(({ name: { text: name }, type }) => {
    let text = astToString(type).trim();
    text = text
      .replace(/components\["schemas"\]\["(\w+)"\]/g, "$1")
      .replaceAll("Record<string, never>", "{ [key: string]: unknown }");
    // An interface, such as an app's own for its metadata, fits no index signature but one of `any`.
    if (isSent(name)) text = text.replaceAll("[key: string]: unknown", "[key: string]: any");
    const about = named[name].description ? `/** ${named[name].description} */\n` : "";
    return `${about}export type ${name === "Error" ? "ErrorBody" : name} = ${text};\n`;
  });
  return aliases.join("\n");
}

// The health checks and the document itself need no credential, and are no part of the client.
const calls = Object.entries(document.paths).flatMap(([path, verbs]) =>
  Object.entries(verbs).flatMap(([verb, operation]) => (operation.security ? [] : [callOf(path, verb, operation)])),
);
for (const [name, text] of Object.entries({ "client.ts": renderClient(calls), "types.ts": await renderTypes(calls) })) {
  const file = new URL(`../src/generated/${name}`, import.meta.url);
  if (existsSync(file) && readFileSync(file, "utf8") === HEAD + text) continue;
  if (process.argv.includes("--check")) {
    console.error(`Out of date: clients/typescript/src/generated/${name}. Run \`make generate\`.`);
    process.exitCode = 1;
  } else {
    writeFileSync(file, HEAD + text);
  }
}
