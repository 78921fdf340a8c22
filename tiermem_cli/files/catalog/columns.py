"""Which of a file's columns holds each field of a product."""

import re
from collections.abc import Sequence

from language.text import fold

# For each field, the best name first.
_NAMES = {
    "id": "id productid sku itemid variantsku articlenumber itemno handle 商品id 商品编号 商品编码 编号 货号",
    "title": "title producttitle productname name itemname product 商品标题 标题 商品名称 名称 品名",
    "category": "category categories productcategory categorypath producttype type 商品分类 分类 类目 类别 品类",
    "description": "description productdescription shortdescription desc body details 商品描述 描述 详情 简介",
    "price": "price unitprice variantprice regularprice retailprice saleprice 价格 售价 单价 商品价格",
}
_NOT_THE_NAME = re.compile(r"\(.*\)|\[.*\]|[\W_]")  # as in "Price (EUR)" and "Product_ID"


def places_in(header: Sequence[str]) -> dict[str, list[int]]:
    """For each field that the header has, where its best name stands."""
    names = [_NOT_THE_NAME.sub("", fold(name)) for name in header]
    best = {field: next((name for name in known.split() if name in names), None) for field, known in _NAMES.items()}
    return {field: [at for at, name in enumerate(names) if name == one] for field, one in best.items() if one}
