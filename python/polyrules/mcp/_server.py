"""The tools, served by the SDK.

This uses its low-level server, because the high-level one ignores a misspelt argument.
"""

import anyio
import anyio.to_thread
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

import polyrules
from polyrules.mcp._arguments import no_such
from polyrules.mcp._tools import TOOLS, Tool

_INSTRUCTIONS = (
    "Computes what polymorph does in NetHack and its variants, from the games' own rules. Pass what"
    " the game shows as `text`, unedited. Nothing is remembered between calls, so pass it and any"
    ' corrections each time. Read the "Assumed" lines of an answer: if one is wrong for your game,'
    " correct it with `ruleset`, `hero` or the argument that it names, and ask again."
)
_READ_ONLY = types.ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


def serve(rules: polyrules.Rules) -> None:
    """Serves on standard input and output, until the input ends."""

    async def run() -> None:
        server = _server_of(rules)
        async with stdio_server() as (requests, replies):
            await server.run(requests, replies, server.create_initialization_options())

    anyio.run(run)


def _server_of(rules: polyrules.Rules) -> Server:
    listing = types.ListToolsResult(tools=[_described(tool) for tool in TOOLS.values()])

    async def list_tools(
        context: ServerRequestContext, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return listing

    async def call_tool(
        context: ServerRequestContext, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if params.name not in TOOLS:
            raise MCPError(types.INVALID_PARAMS, no_such("tool", params.name, TOOLS))
        try:
            tool = TOOLS[params.name].read(params.arguments or {})
            # A call that is given up runs on, at most until its timeout, but nothing waits for it.
            text = await anyio.to_thread.run_sync(tool.answer, rules, abandon_on_cancel=True)
        except polyrules.Error as error:
            return _result(_in_words(error), is_error=True)
        return _result(text, is_error=False)

    return Server(
        "polyrules",
        version=polyrules.__version__,
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _described(tool: type[Tool]) -> types.Tool:
    schema = tool.input_schema()
    description = schema.pop("description")
    return types.Tool(
        name=tool.tool_name,
        title=tool.title,
        description=description,
        input_schema=schema,
        annotations=_READ_ONLY,
    )


def _result(text: str, *, is_error: bool) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)


def _in_words(error: polyrules.Error) -> str:
    """The error for a line of a paste names only that line, and not the argument."""
    text = str(error)
    return text if not error.field or text.startswith(error.field) else f"{error.field}: {text}"
