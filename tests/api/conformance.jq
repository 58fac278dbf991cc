# From an OpenAPI document and $exchanges, makes one JSON schema that the list of exchanges must meet.
# It is stricter than the document: an answer may have no member that the document lacks.

def as_json_schema:
  walk(
    if type != "object" then .
    else
      (if .nullable == true and has("type") then .type = [.type, "null"] else . end)
      | (if has("properties") then .additionalProperties = false else . end)
    end);

. as $document
| def route($exchange):
    ($exchange.route | sub("\\?.*"; "") | sub("^(?<kind>players|chests)/.*"; "\(.kind)/{name}")) as $path
    | $document.paths["/v1/" + $path][$exchange.method] // error("the document lacks \($exchange.method) \($path)");
  def parameters_of($exchange): [$exchange.route | scan("[?&]([a-z_]+)=")[0]];

  ([.paths[][].operationId | select(startswith("stream_") | not)]
    - [$exchanges[] | select(.status == 200) | route(.).operationId]) as $untried
| [$exchanges[] | parameters_of(.) - [route(.).parameters[]?.name] | .[]] as $unknown
| if $untried != [] then error("never answered: \($untried)")
  elif $unknown != [] then error("the document lacks the parameters \($unknown)")
  else . end
| {
    "$schema": "http://json-schema.org/draft-07/schema#",
    components: {schemas: (.components.schemas | as_json_schema)},
    items: [$exchanges[] | route(.) as $route | {properties: {
      body: ($route.requestBody.content["application/json"].schema // {}),
      answer: (if .status == 200 then $route.responses["200"].content["application/json"].schema
               else {"$ref": "#/components/schemas/Problem"} end)
    }}]
  }
