"""The API's own words, as Chinese readers know them. The console shows these, and a list's `query` finds them."""


def _pairs(table: str) -> dict[str, str]:
    return dict(pair.split() for pair in table.split(","))


FAVORITE_KINDS = _pairs("""
    actor 演员, album 专辑, animal 动物, anime 动漫, app 应用, artist 艺术家, author 作家, band 乐队, beer 啤酒,
    book 书, brand 品牌, breakfast 早餐, car 汽车, character 角色, city 城市, coffee 咖啡, color 颜色, colour 颜色,
    country 国家, cuisine 菜系, dessert 甜点, director 导演, dish 菜, drink 饮料, film 电影, flavor 口味,
    flower 花, food 食物, fruit 水果, game 游戏, genre 类型, hobby 爱好, holiday 节日, language 语言,
    meal 餐食, movie 电影, music 音乐, novel 小说, number 数字, place 地方, player 球员, podcast 播客, poet 诗人,
    restaurant 餐厅, season 季节, show 节目, singer 歌手, snack 零食, song 歌, sport 运动, subject 科目,
    tea 茶, team 球队, tv_show 电视剧, vegetable 蔬菜, wine 葡萄酒, writer 作家
""")
PREDICATES = _pairs("""
    name 姓名, age 年龄, birthday 生日, city 居住城市, hometown 家乡, employer 工作单位, occupation 职业,
    education 学历, marital_status 婚姻状况, diet 饮食习惯, reply_style 回复方式, budget 预算, risk_tolerance 风险偏好,
    likes 喜欢, dislikes 不喜欢, allergy 过敏, health 健康, pet 宠物, family 家人, owns 拥有, skill 技能,
    habit 习惯, goal 目标, constraint 限制, note 备注
""") | {f"favorite_{kind}": f"最喜欢的{name}" for kind, name in FAVORITE_KINDS.items()}
EVENT_TYPES = _pairs("happening 经历, plan 计划, cancellation 已取消, conversation 对话摘要, purchase 购买")
SCOPES = _pairs("shopping 购物")


def favorite(predicate: str) -> str:
    """A kind that has no Chinese name is kept as a gloss, or two favourites could not be told apart."""
    return PREDICATES.get(predicate) or f"最喜欢的（{predicate.partition('_')[2].replace('_', ' ')}）"
