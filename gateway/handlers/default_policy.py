"""GetDefaultPolicy. The gateway answers it, since the built-in templates are its own."""

from gateway.prompt.templates import CHINESE, ENGLISH
from gateway.request_context import RequestContext
from svc_kit.memory.policy import with_defaults
from tiermem.v1.admin_service_pb2 import GetDefaultPolicyRequest, GetDefaultPolicyResponse, Policy, PromptTemplates


async def get_default_policy(_ctx: RequestContext, _request: GetDefaultPolicyRequest) -> GetDefaultPolicyResponse:
    english, chinese = (
        PromptTemplates(**{name: getattr(each, name) for name in PromptTemplates.DESCRIPTOR.fields_by_name})
        for each in (ENGLISH, CHINESE)
    )
    return GetDefaultPolicyResponse(policy=with_defaults(Policy(templates_en=english, templates_zh=chinese)))
