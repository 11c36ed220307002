"""Text in other scripts, and the small fonts that have its letters."""

from pathlib import Path

FOLDER = Path(__file__).with_name("fonts")
FONTS = {
    "hebrew": FOLDER / "NotoSansHebrew-Regular.ttf",
    "arabic": FOLDER / "NotoSansArabic-Regular.ttf",
    "devanagari": FOLDER / "NotoSansDevanagari-Regular.ttf",
    "thai": FOLDER / "NotoSansThai-Regular.ttf",
    "cjk": FOLDER / "NotoSansCJK-Regular.otf",
}
ALL_FONTS = [str(path) for path in FONTS.values()]

WORDS = {
    "hebrew": ["שלום", "דָּוִד", "בֶּן־גּוּרְיוֹן"],
    "arabic": ["السلام", "مُحَمَّد", "الهاشمي", "علی\u200cرضا"],
    "devanagari": ["क्षत्रिय", "किताब", "लक्ष्मी", "कर्ज़"],
    "thai": ["น้ำใจ", "ผู้ใหญ่"],
    "cjk": ["李明", "山田さん", "김민준"],
}
SENTENCES = {
    "hebrew": "גבוה ורזה, עם מעיל ארוך ושלוש צלקות על הלחי השמאלית שלו.",
    "arabic": "رجل طويل القامة يرتدي معطفا ويحمل دائما حقيبة جلدية قديمة",
    "devanagari": "लंबे कद की महिला जो हमेशा नीली साड़ी पहनती है",
    "thai": "เขาต้องการตามหาน้องสาวที่หายไปเมื่อปีที่แล้วและไม่เคยบอกใครเลย",
    "cjk": "背が高く、いつも灰色のコートを着ている。「ちょっと待って」が口癖だ。",
}
CHINESE = "他个子很高，总是穿着灰色的大衣（很旧），说话很直。"
