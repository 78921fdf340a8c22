"""What a request asks for."""

from tiermem.internal.v1.vector_pb2 import FindRequest


def query_texts(request: FindRequest) -> list[str]:
    return [f"{request.earlier_turn[:240]} {request.search.query[:480]}".strip()]
