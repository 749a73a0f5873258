# Every word that readers see. `words:` in book.yaml overrides single entries.
part: 제{}부
chapter: 제{}장
appendix: 부록 {}
section: "{}절"
equation: 식 {}
line: "{}행"
line-of: "{box}의 {line}"
figure: 그림 {}
table: 표 {}
listing: 코드 {}
not-run: (코드를 실행해야 나오는 결과)
lecture: "{}강"
lecture-code: L{}
list-separator: ·
gloss: "({})"
quoted: 「{}」
edition: 제{}판
volume: 제{}권
issue: 제{}호
et-al: "{} 외"
two-authors: ·
cited-author: "{}"
no-date: 연도 미상
editors: "{} 엮음"
translators: "{} 옮김"
phdthesis: 박사학위논문
mastersthesis: 석사학위논문
techreport: 기술 보고서
withheld: 싣지 않은 내용
logo: 로고
draft: 초안
draft-error: 고칠 곳

box-def: 정의
box-res: 결과
box-thm: 정리
box-lem: 보조정리
box-cor: 따름정리
box-prp: 명제
box-axm: 공리
box-asm: 가정
box-cnj: 추측
box-crt: 판정법
box-pty: 성질
box-obs: 관찰
box-ntn: 표기
box-exm: 예
box-alg: 알고리즘
box-proof: 증명
box-extra: 보충
box-lab: 실습
box-exr: 문제
box-sol: 풀이
box-callout-note: 참고
box-callout-warning: 주의
box-callout-caution: 주의
box-callout-important: 중요
box-callout-tip: 요령
box-details: 자세히

preface: 일러두기
contents: 차례
plan: 강의와 장
plan-number: 강의
plan-date: 날짜
plan-title: 주제
plan-place: 이 책에서
plan-lab: 실습
plan-exam: 시험
plan-omitted: 싣지 않음
plan-planned: (예정)
in-this-part: 이 부의 구성
in-this-chapter: 이 장의 구성
lectures: 강의
reading: 읽을거리
solutions: 연습문제 풀이
solution-page: 풀이
page: "{}쪽"
notation: 기호와 표기
notation-symbol: 기호
notation-meaning: 뜻
notation-first: 처음
datasets: 예제 데이터
datasets-name: 데이터
datasets-description: 내용
datasets-sections: 쓰인 곳
references: 참고문헌
index: 찾아보기
index-english: 영문 찾아보기
index-see: →
index-key: 굵은 숫자는 용어를 정의한 쪽이다.
index-key-site: 굵은 숫자는 용어를 정의한 절이다.
index-other: 기호·숫자
colophon: 판권
colophon-credits: 지은이
colophon-pages: 쪽수
colophon-paper: 판형
colophon-fonts: 글꼴
colophon-typesetting: 조판
landscape: 가로
portrait: 세로

handout: 유인물
handout-cited: 다른 곳에서 가져온 내용
handout-lacks-code: "※ 실습에서 쓰는 변수 가운데 일부는 여기에 싣지 않은 코드에서 만든다."
handout-elsewhere: 본문이 가리키는 책의 다른 곳
homework: 과제
homework-name: 이름
homework-number: 학번
homework-answers: 풀이

ranges-number: 장
ranges-title: 제목
ranges-pages: 쪽
ranges-count: 쪽수
print-landscape: >-
  {paper} 용지에 배율 100%(실제 크기)로 양면 인쇄하고, 넘기는 방향은 **짧은 쪽으로 넘기기**를 고른다.
  가로 판형에서는 제본하는 왼쪽 변이 종이의 짧은 변이므로, 긴 쪽으로 넘기기를 고르면 뒷면이 거꾸로 찍힌다.
print-portrait: >-
  {paper} 용지에 배율 100%(실제 크기)로 양면 인쇄하고, 넘기는 방향은 **긴 쪽으로 넘기기**를 고른다.
  세로 판형에서는 제본하는 왼쪽 변이 종이의 긴 변이므로, 짧은 쪽으로 넘기기를 고르면 뒷면이 거꾸로 찍힌다.
print-binding: >-
  안쪽 여백을 넓게 두었으니 왼쪽을 묶으면 된다. 쪽 번호는 PDF의 쪽 순서와 같아서 인쇄 창에 그대로 입력할 수 있고,
  모든 장이 종이의 앞면에서 시작하므로 필요한 장만 뽑아도 된다.

labs-title: 실습 꾸러미
labs-needs: 책의 실습을 실행하고 그림을 다시 그리는 데 쓰는 코드와 데이터입니다. 압축을 모두 푼 뒤, 이 파일이 있는 폴더에서 아래 명령을 실행합니다. Python 3.11 이상이 필요합니다.
labs-versions: 실행되지 않거나 결과가 책과 다르면, 책을 만들 때 쓴 버전을 설치합니다.
labs-notebooks: 실습 실행하기
labs-notebooks-how: 장마다 노트북이 하나씩 있습니다. 이 폴더에 둔 채로 Jupyter나 VS Code에서 엽니다.
labs-run-in-order: 칸을 위에서부터 차례로 실행합니다. 첫 칸은 폴더, 난수의 시드, 그림의 모양을 책과 같게 맞춥니다.
labs-incomplete: 공개하지 않은 코드나 데이터에 기대는 칸은 그대로 실행되지 않을 수 있습니다.
labs-figures: 그림 다시 그리기
labs-figures-how: 그림 번호나 스크립트를 주면 지금 폴더에 그림 파일을 만듭니다. 스크립트를 고치고 다시 그려 보세요.
labs-draw-usage: 책의 그림을 그립니다. figure에는 그림 번호(2.1), 스크립트(name.py), 또는 그 안의 그림 하나(name.py#loss)를 줍니다.
labs-draw-unknown: "그런 그림이나 스크립트가 없습니다: {}"
labs-credits: 출처와 이용 조건
labs-engine: "`jopan/`은 그림의 모양을 정하는 코드와 글꼴입니다. 이용 조건은 `jopan/LICENSE.txt`와 `jopan/fonts/LICENSE.txt`에 있습니다."
labs-scripts: 그림별 스크립트
site-skip: 본문으로 건너뛰기
site-by-chapter: 장별로
site-by-lecture: 강의별로
site-see-in: "{}에서 보기"
site-on-this-page: 이 쪽에서
site-neighbors: 앞뒤로 이동
site-previous: 이전
site-next: 다음
site-start: 읽기 시작
site-theme: 밝은 화면과 어두운 화면 바꾸기
site-close: 닫기
site-section: 절
site-slides: 슬라이드
site-in-print: 인쇄본
site-book-pdf: 책 전체 PDF
site-chapter-pdf: 이 장의 PDF
site-handout: 이 강의의 유인물 (PDF)
site-tasks: 실습과 문제
site-copy: 복사
site-copy-tex: TeX 복사
site-copied: 복사했습니다
site-picture: 그림
site-enlarge: 크게 보기
site-zoom-in: 확대
site-zoom-out: 축소
site-zoom-fit: 화면에 맞추기
site-made-by: 코드와 데이터
site-reads: 함께 쓰는 파일
site-used-in: 쓰인 곳
site-used-in-many: 그림 {}개
site-labs: 실습 꾸러미 (labs.zip)
site-download: 내려받기
site-note: 각주 {}
site-note-back: 본문으로 돌아가기
site-preview: 미리 보기
site-go: 본문에서 보기
site-search: 검색
site-search-hint: 용어, 영어 이름, 초성(ㄱㅊㄱㅈ)으로 찾습니다. 띄어쓰기는 달라도 됩니다.
site-search-count: 결과 {}개
site-search-none: 찾는 말이 없습니다.
site-search-loading: 검색 자료를 불러오는 중입니다…
site-search-failed: 검색 자료를 불러오지 못했습니다. 연결을 확인하고 Enter를 누르세요.
site-search-more: 더 보기
site-term: 용어
site-error: 고쳐야 할 곳이 있습니다
site-live-busy: 만드는 중…
site-live-lost: 미리 보기 서버와 연결이 끊겼습니다
site-live-missing: 이 주소에는 아직 쪽이 없습니다.
site-error-stale: 뒤에 보이는 것은 마지막으로 성공한 결과입니다.
