import subprocess
import sys

CODE = """
import sys
import cdpagent.cli.run
print(*sys.modules)
"""
HEAVY = "av boto3 cryptography ctranslate2 firecrawl mcp onnxruntime PIL rich"


def test_the_daemon_starts_with_no_library_that_it_may_never_use():
    ended = subprocess.run([sys.executable, "-c", CODE], capture_output=True, text=True, check=True)
    assert ended.stderr == ""
    assert not set(HEAVY.split()) & set(ended.stdout.split())
