"""Which program wrote a header, and which of its columns holds each field."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from language.text import fold

Layout = Literal["plain", "shopify", "woocommerce"]

MAIN_FIELDS = ("id", "title", "category", "description", "price")
# For each field, the best name first. A new name goes last, so that a file keeps the ids that it had.
_PLAIN = {
    "id": """id productid sku itemid variantsku articlenumber itemno handle 商品id 商品编号 商品编码 编号 货号
        productcode itemcode itemnumber productnumber partnumber skuid skucode asin 产品id 产品编号 产品编码
        商品货号""",
    "title": """title producttitle productname name itemname product 商品标题 标题 商品名称 名称 品名
        itemtitle item 产品名称 产品标题 商品名 产品名 宝贝标题 宝贝名称 货品名称 商品 产品""",
    "category": """category categories productcategory categorypath producttype type 商品分类 分类 类目 类别 品类
        categoryname 产品分类 商品类别 产品类别 商品类目""",
    "description": """description productdescription shortdescription desc body details 商品描述 描述 详情 简介
        bodyhtml longdescription 产品描述 商品详情 商品简介 产品介绍 商品介绍""",
    "price": """price unitprice variantprice regularprice retailprice 价格 售价 单价 商品价格
        sellingprice listprice 销售价 销售价格 零售价 商品售价 商品单价 产品价格 一口价 常规售价 原价""",
    "sale_price": "saleprice specialprice discountprice discountedprice 促销价 促销价格 折扣价 优惠价 现价 特价",
    "status": "status productstatus 状态 商品状态 上架状态 销售状态",
    "published": "published active isactive enabled visible 是否上架 上架 是否在售 已发布",
    "visibility": "visibilityincatalog catalogvisibility visibility 在列表页可见",
    "variants": "variants",
    "ingredients": "ingredients 配料 配料表 成分",
    "allergens": "allergens 过敏原",
}
_SHOPIFY = {
    "id": "handle urlhandle",
    "number": "id productid",
    "sku": "sku variantsku",
    "title": "title",
    "category": "productcategory standardizedproducttype standardproducttype category",
    "type": "type customproducttype producttype",
    "description": "body bodyhtml description",
    "price": "variantprice price",
    "status": "status",
    "published": "published publishedononlinestore",
    "tags": "tags",
    "variants": "variants",
    "tracker": "variantinventorytracker inventorytracker",
    "quantity": "variantinventoryqty inventoryquantity",
    "oversells": "variantinventorypolicy continuesellingwhenoutofstock",
    **{f"option{number}": f"option{number}value" for number in range(1, 4)},
}
_WOOCOMMERCE = {
    **{field: _PLAIN[field] for field in ("title", "category", "status", "published", "visibility", "sale_price")},
    "id": _PLAIN["id"].replace(" sku ", " "),
    "sku": "sku",
    "type": "type 类型",
    "summary": "shortdescription 简短描述",
    "description": _PLAIN["description"].replace(" shortdescription ", " "),
    "price": "regularprice 常规售价 price",
    "sale_starts": "datesalepricestarts 促销开始日期",
    "sale_ends": "datesalepriceends 促销截止日期",
    "in_stock": "instock 有货",
    "tags": "tags 标签",
    "parent": "parent 父级",
    "members": "groupedproducts 分组产品",
    **{f"option{number}": f"attribute{number}value 属性{number}值" for number in range(1, 11)},
}
_NAMES: Mapping[Layout, Mapping[str, str]] = {"plain": _PLAIN, "shopify": _SHOPIFY, "woocommerce": _WOOCOMMERCE}
_NOT_THE_NAME = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】|/元$|[\W_]")  # as in "Price (EUR)" and "Product_ID"
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Columns:
    layout: Layout
    places: Mapping[str, int]
    """Of each field that the header has."""
    repeated: Mapping[str, int]
    """How often the name of a field stands in the header, if more than once."""
    unread: frozenset[str]


@lru_cache(maxsize=64)  # each item of a JSON file has a header of its own
def columns_of(header: tuple[str, ...]) -> Columns:
    names = [plain_name(name) for name in header]
    layout = _layout(set(names))
    known = {field: [name for name in each.split() if name in names] for field, each in _NAMES[layout].items()}
    best = {field: found[0] for field, found in known.items() if found}
    places = {field: names.index(name) for field, name in best.items()}
    return Columns(
        layout,
        places,
        repeated={field: names.count(name) for field, name in best.items() if names.count(name) > 1},
        unread=frozenset(name for at, name in enumerate(header) if name and at not in places.values()),
    )


def plain_name(name: str) -> str:
    """A shop names its own fields as it likes, so "Type (product.metafields.custom.type)" is not the type."""
    return "" if len(name) > _LONGEST_NAME or ".metafields." in name.lower() else _NOT_THE_NAME.sub("", fold(name))


def _layout(names: set[str]) -> Layout:
    def has(*lists: str) -> bool:
        """One name of each list."""
        return all(names.intersection(each.split()) for each in lists)

    # In a list of knives with SKUs, a handle is something else.
    if has("title", "handle urlhandle") and (
        has("urlhandle variantsku variantprice option1value") or not has(_PLAIN["id"].replace(" handle ", " "))
    ):
        return "shopify"
    if has("type 类型", "parent 父级") or (
        has("regularprice 常规售价", "type 类型 parent 父级 visibilityincatalog") and not has("price")
    ):
        return "woocommerce"
    return "plain"
