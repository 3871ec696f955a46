// Reads a JSON list of lessons on standard input, and prints 1 or 0 for each: whether the schema accepts it.
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";

const schema = JSON.parse(readFileSync(new URL("../../assets/lesson.schema.json", import.meta.url), "utf8")) as object;
const accepts = new Ajv().compile(schema);
const lessons = JSON.parse(readFileSync(0, "utf8")) as unknown[];
process.stdout.write(lessons.map((lesson) => (accepts(lesson) ? "1" : "0")).join(""));
