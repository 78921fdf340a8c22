"""What one person can be to another, in Chinese. The kinds have their English names."""

TABLE = """
    mother: 妈, 妈妈, 老妈, 母亲, 娘; father: 爸, 爸爸, 老爸, 父亲, 爹; parent: 父母, 爸妈; sister: 姐妹;
    sister older: 姐, 姐姐, 姊姊, 老姐; sister older first: 大姐; sister older second: 二姐;
    sister younger: 妹, 妹妹, 老妹, 小妹; brother: 兄弟; brother older: 哥, 哥哥, 老哥; brother older first: 大哥;
    brother older second: 二哥; brother younger: 弟, 弟弟, 老弟; sibling: 兄弟姐妹, 双胞胎; son: 儿子;
    son older: 大儿子; son younger: 小儿子; daughter: 女儿, 闺女; daughter older: 大女儿; daughter younger: 小女儿;
    child: 孩子, 小孩, 娃, 宝宝; child older: 大宝; child younger: 二宝; wife: 妻子, 老婆, 太太, 媳妇, 媳妇儿;
    husband: 丈夫, 老公, 先生; partner: 伴侣, 爱人, 另一半, 对象, 老伴, 老伴儿; fiance: 未婚夫, 未婚妻;
    girlfriend: 女朋友, 女友; boyfriend: 男朋友, 男友; ex: 前任; ex wife: 前妻; ex husband: 前夫;
    ex girlfriend: 前女友; ex boyfriend: 前男友; grandmother: 阿嬷; grandmother paternal: 奶奶, 祖母;
    grandmother maternal: 外婆, 姥姥, 外祖母; grandfather: 阿公; grandfather paternal: 爷爷, 祖父;
    grandfather maternal: 外公, 姥爷, 外祖父; grandson paternal: 孙子; grandson maternal: 外孙;
    granddaughter paternal: 孙女; granddaughter maternal: 外孙女; aunt maternal: 阿姨, 姨妈;
    aunt maternal older: 大姨; aunt maternal younger: 小姨; aunt paternal: 姑姑, 姑妈; aunt paternal younger: 小姑;
    aunt 婶: 婶婶, 婶子; uncle maternal: 舅舅; uncle maternal older: 大舅; uncle maternal younger: 小舅;
    uncle 叔: 叔叔; uncle 伯: 伯伯, 伯父, 大伯; mother-in-law: 婆婆, 岳母, 丈母娘;
    father-in-law: 公公, 岳父, 老丈人; sister-in-law 弟媳: 弟媳, 弟妹; son-in-law: 女婿;
    daughter-in-law: 儿媳, 儿媳妇; stepmother: 继母; stepfather: 继父; family: 家人, 全家, 家里人;
    friend: 朋友, 哥们, 哥们儿; friend best: 好朋友, 好友, 最好的朋友, 闺蜜, 死党, 发小; colleague: 同事, 搭档;
    colleague former: 前同事; boss: 老板, 上司, 领导, 上级, 主管, 经理; report: 下属, 下级; assistant: 助理, 秘书;
    cofounder: 合伙人; client: 客户; classmate: 同学, 老同学, 同桌; roommate: 室友, 舍友; neighbor: 邻居;
    landlord: 房东; teacher: 老师, 班主任; mentor: 导师, 师傅, 师父; student: 学生, 徒弟; coach: 教练; nanny: 保姆;
"""
DISTINCT = {
    "cousin": "表哥 表姐 表弟 表妹 表兄 堂哥 堂姐 堂弟 堂妹 堂兄",
    "aunt": "舅妈 伯母",
    "uncle": "姑父 姨父 二叔 小叔",
    "niece": "侄女 外甥女",
    "nephew": "侄子 外甥",
    "sister-in-law": "嫂子 小姨子 小姑子",
    "brother-in-law": "姐夫 妹夫 小舅子",
    "classmate": "大学同学 高中同学 学长 学姐 学弟 学妹 师兄 师姐 师弟 师妹",
    "roommate": "大学室友",
}
OWN_KINDS = "老乡 战友 干爹 干妈 干儿子 干女儿 养父 养母"
QUALIFIERS: dict[str, tuple[str, ...]] = {}
PLURAL_ENDINGS = ("父母", "爸妈")
