"""Lists of names. pybtex follows BibTeX's rules, which would turn a Korean name round."""

import re
from collections.abc import Callable

from pybtex.bibtex.utils import split_name_list, split_tex_string
from pybtex.database import Person as BibtexName

from jopan.model.bibliography import EAST_ASIAN, People, Person

Decode = Callable[[str], str]  # LaTeX to text.

# Korean surnames.
_COMMON = (
    "김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남심노하곽성차주우구민"
    "나진지엄채원천방공현함변염여추도소석선설"
)
_RARE = (
    "마길연위표명기반왕금옥육인맹제모탁국어은편용예경봉사부가복태목형피두감음빈동온호"
    "범좌팽승간상시갈단견당계라리"
)
_COMPOUND = "남궁|황보|제갈|사공|선우|서문|독고|동방"
_SURNAME = re.compile(f"{_COMPOUND}|[{_COMMON}{_RARE}]")
# The syllables of Korean given names. Most foreign ones, such as 토니, have some other.
_GIVEN = re.compile(
    "[가갑강건걸겸경계고곤관광교구국군권귀규균근금기길나난남내녀노늘다단달담대덕도돈동두득"
    "라란람래량려련렬령례로록룡륜률름리린림만명모목묘무묵문미민배백범별병보복봄봉부분비빈빛"
    "사산삼상새샘생서석선설섭성세소솔송수숙순술슬승시식신실심아안애양언업여연열엽영예오옥온"
    "완왕요용우욱운웅원월위유윤율은을음응의이익인일임자장재전점정제조종주준중지진찬창채천철"
    "청초춘충치태택판평표풍필하학한항해행향헌혁현협형혜호홍화환황회효후훈휘흠흥희]{1,2}"
)
# What marks a name as transliterated. Korean ones may have any other syllable, as 꽃님 does.
_FOREIGN = re.compile(
    "[A-Za-z스즈츠크트프드브그르흐니디티피키토코포카파타케테페데레메네베게제셰쉬슈샤쟈"
    "앤엔엘앨알올얼켄캐컬클플블틀랜렌릭닉빅잭맥톰팀짐밥폴벤댄헨웨윌위밍링핑칭팅펑]"
)
_WHOLE_NAME = re.compile(
    f"(?:{_COMPOUND}|[{_COMMON}])[가-힣]{{1,2}}|[{_RARE}][가-힣]{{2}}|[一-鿿]{{3}}"
)
_ROMANIZED = re.compile(r"\s*+\([^()]*+\)$")  # DBpia writes 홍길동(Gil-Dong Hong).
_OTHERS = re.compile(r"(?:^|,? )(?:others|et\.? al\.?|외(?: ?\d+ ?[인명])?|등)$")
_SUFFIX = re.compile(r"\{?(?:[JS]r\.?|[IV]+|\d\w+)\}?|")
_LABELLED = re.compile(r"(family|given|prefix|suffix)=(.*)")  # Biber's extended format.


def read_people(typed: str, decode: Decode) -> People:
    names = split_name_list(" ".join(typed.replace("\u200b", "").split()))
    named = [_OTHERS.sub("", name) for name in names]
    people = (person for name in named if name for person in _people(name, decode))
    return People(tuple(person for person in people if person.full), named != names)


def _people(name: str, decode: Decode) -> list[Person]:
    """One name to BibTeX may be several, between commas or semicolons."""
    parts = split_tex_string(name, ",")
    labelled = {found[1]: found[2] for found in map(_LABELLED.fullmatch, parts) if found}
    if "family" in labelled:
        words = (labelled.get(part, "") for part in ("given", "prefix", "family", "suffix"))
        return [_person(*map(decode, words))]
    if len(listed := split_tex_string(name, "(?<!amp);")) > 1:
        return [person for each in listed if each for person in _people(each, decode)]
    if EAST_ASIAN.search(name):
        return _east_asian([decode(part) for part in split_tex_string(name, ",(?![^()]*\\))")])
    parts = [part for part in parts if part]
    if len(parts) > 3 or (len(parts) == 3 and not _SUFFIX.fullmatch(parts[1])):
        if all(" " in part and not part.endswith(".") for part in parts):
            return [person for part in parts for person in _people(part, decode)]
        return [Person(decode(name), decode(parts[0]), decode(name))]
    split = BibtexName(", ".join(parts))
    groups = (split.bibtex_first_names, split.prelast_names, split.last_names, split.lineage_names)
    return [_person(*(decode(" ".join(words)) for words in groups))]


def _person(given: str, prefix: str, family: str, suffix: str) -> Person:
    if EAST_ASIAN.search(family):
        return _east_asian([family, given])[0]
    family = f"{prefix} {family}".strip()
    full = " ".join(filter(None, (given, family, suffix)))
    return Person(full, family, ", ".join(filter(None, (family, given, suffix))))


def _east_asian(parts: list[str]) -> list[Person]:
    parts = [part for part in parts if part]
    if len(parts) == 1 and all(
        map(_WHOLE_NAME.fullmatch, dotted := re.split(" ?[·ㆍ] ?", parts[0]))
    ):
        return [_whole(name) for name in dotted]
    bare = [_joined(_ROMANIZED.sub("", part)) for part in parts]
    if len(parts) != 2 or _are_two_people(*bare):
        return [_whole(_joined(part)) for part in parts]
    family, given = parts
    is_korean = _SURNAME.fullmatch(family) and _is_korean(_ROMANIZED.sub("", given))
    if is_korean or not re.search("[가-힣A-Za-z]", family):
        return [_whole(family + given)]
    return [Person(f"{given} {family}", family, f"{family}, {given}")]  # 제롱, 오렐리앙


def _is_korean(given: str) -> bool:
    """Tell 홍, 길동 from 장, 토니."""
    return bool(_GIVEN.fullmatch(given)) or not _FOREIGN.search(given)


def _are_two_people(first: str, second: str) -> bool:
    if _SURNAME.fullmatch(first) or not all(map(_WHOLE_NAME.fullmatch, (first, second))):
        return False
    return len(first) > 2 or second[0] in _COMMON  # Not 조던, 마이클.


def _joined(name: str) -> str:
    """Close up 홍 길동, and BibTeX's 길동 홍. Any other name stays as typed."""
    first, _, second = name.partition(" ")
    if _SURNAME.fullmatch(first) and _GIVEN.fullmatch(second):
        return first + second
    if _GIVEN.fullmatch(first) and len(first) == 2 and len(second) == 1 and second in _COMMON:
        return second + first
    return name


def _whole(name: str) -> Person:
    return Person(name, _ROMANIZED.sub("", name), name)
