import re

import botocore.session
import pytest
from botocore.config import Config

from cdpagent.llm.aws_data import LeanFileLoader

# Bedrock, and the services that hand out credentials.
CALLS = {
    "bedrock-runtime": lambda client: client.converse(modelId="a"),
    "sts": lambda client: client.get_caller_identity(),
    "sso": lambda client: client.get_role_credentials(roleName="a", accountId="1", accessToken="a"),
    "sso-oidc": lambda client: client.create_token(clientId="a", clientSecret="a", grantType="a"),
}
REGIONS = ("us-east-1", "eu-central-1", "ap-southeast-2", "us-gov-west-1", "cn-north-1")


class NotSent(Exception):
    pass


def hold_back(request, **_):
    scope = re.search(rb"Credential=\w+/\d+/([^,]+)", request.headers.get("Authorization", b""))
    raise NotSent(request.url, scope and scope[1])


def destinations(session, closed_port):
    nowhere = Config(proxies={"https": f"http://127.0.0.1:{closed_port}"})
    session.set_credentials("AKIASTANDIN", "secret")
    session.register("before-send", hold_back)
    found = {}
    for service, call in CALLS.items():
        for region in REGIONS:
            with pytest.raises(NotSent) as held:
                call(session.create_client(service, region, config=nowhere))
            found[service, region] = held.value.args
    return found


@pytest.mark.parametrize("fips", ["false", "true"])
def test_requests_are_addressed_and_signed_as_with_the_whole_list(monkeypatch, closed_port, fips):
    monkeypatch.setenv("AWS_USE_FIPS_ENDPOINT", fips)
    lean, whole = botocore.session.get_session(), botocore.session.get_session()
    lean.get_component("data_loader").file_loader = LeanFileLoader()
    assert destinations(lean, closed_port) == destinations(whole, closed_port)
    assert whole.get_available_regions("s3") and not lean.get_available_regions("s3")
