"""Discord's limits on what a bot sends. The simulator accepts much that Discord would not."""

import re

MAX_FILE = 10 * 1024 * 1024
AUTOCOMPLETE, MODAL = 8, 9


def check_request(request):
    body = request.json
    if request.method == "PUT" and request.path.endswith("/commands"):
        check_commands(body)
    elif request.path.endswith("/callback"):
        data = body.get("data") or {}
        if body["type"] == AUTOCOMPLETE:
            check_choices(data["choices"])
        elif body["type"] == MODAL:
            check_modal(data)
        elif body["type"] in (4, 7):
            check_message(data)
    elif body and re.search(r"/messages|^/webhooks/", request.path):
        check_message(body)
        if request.method == "PATCH":
            assert not body["allowed_mentions"].get("users"), "an edit pings nobody"


def check_message(message):
    content, embeds = message.get("content") or "", message.get("embeds") or []
    attachments, rows = message.get("attachments") or [], message.get("components") or []
    assert content.strip() or embeds or attachments or rows, "an empty message"
    assert len(content) <= 2000
    assert len(str(message.get("nonce", ""))) <= 25
    assert not message["allowed_mentions"].get("parse"), "mentions must be off unless listed"
    assert not re.search("[⟦⟧]", str(message)), "emphasis marks were not turned into markup"
    assert len(attachments) <= 10
    for attachment in attachments:
        if attachment.get("filename", "").endswith(".png"):
            assert 0 < len(attachment["description"]) <= 1024
    named = set(re.findall(r"attachment://([\w.-]+)", str(embeds)))
    assert named <= {attachment.get("filename") for attachment in attachments}
    check_embeds(embeds)
    check_rows(rows)


def check_embeds(embeds):
    texts = []
    for embed in embeds:
        fields = embed.get("fields", [])
        assert len(fields) <= 25
        assert all(field["name"] and field["value"] for field in fields)
        texts += [
            (embed.get("title", ""), 256),
            (embed.get("description", ""), 4096),
            (embed.get("author", {}).get("name", ""), 256),
            (embed.get("footer", {}).get("text", ""), 2048),
            *((field["name"], 256) for field in fields),
            *((field["value"], 1024) for field in fields),
        ]
    assert len(embeds) <= 10
    assert all(len(text) <= longest for text, longest in texts)
    assert sum(len(text) for text, _ in texts) <= 6000


def check_rows(rows):
    assert len(rows) <= 5
    ids = []
    for row in rows:
        items = row["components"]
        assert 1 <= len(items) <= 5
        for item in items:
            if "custom_id" in item:
                ids.append(item["custom_id"])
            if "options" not in item:
                assert 1 <= len(item["label"]) <= 80
                continue
            options = item["options"]
            assert len(items) == 1
            assert 1 <= item["max_values"] <= len(options) <= 25
            assert len({option["value"] for option in options}) == len(options)
            assert len(item.get("placeholder", "")) <= 150
            for option in options:
                assert 1 <= len(option["label"]) <= 100
                assert 1 <= len(option["value"]) <= 100
                assert len(option.get("description") or "") <= 100
    assert all(1 <= len(custom_id) <= 100 for custom_id in ids)
    assert len(set(ids)) == len(ids), f"repeated ids in {ids}"


def check_modal(modal):
    assert 1 <= len(modal["title"]) <= 45
    assert 1 <= len(modal["custom_id"]) <= 100
    assert 1 <= len(modal["components"]) <= 5
    for label in modal["components"]:
        assert 1 <= len(label["label"]) <= 45
        assert label["component"].get("max_length", 0) <= 4000


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert 1 <= len(choice["name"]) <= 100
        assert len(str(choice["value"])) <= 100


def check_commands(commands):
    assert len(commands) <= 100
    for command in commands:
        assert _check_level(command, depth=0) <= 8000


def _check_level(node, depth):
    """Check a command, group or option, and return its size in characters."""
    options, choices = node.get("options", []), node.get("choices", [])
    assert depth <= 3
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
    assert 1 <= len(node["description"]) <= 100
    assert node["description"] != "…", f"{node['name']} has no description"
    assert len(options) <= 25
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    assert not (choices and node.get("autocomplete"))
    check_choices(choices)
    own = len(node["name"] + node["description"])
    own += sum(len(choice["name"] + str(choice["value"])) for choice in choices)
    return own + sum(_check_level(option, depth + 1) for option in options)
