//! The words of a verify block in Russian, German, Spanish, French, Portuguese, Chinese and Japanese,
//! and those that English has besides the method's own.

use regex::regex;

/// A heading or label that can only begin a block.
pub(super) fn names_a_block(title: &str) -> bool {
    regex!(r"(?xi)^[^\p{L}]*(?:(?:final|quick|block|блок|bloque\ de|bloco?\ de)\ )?(?:
        (?: verify | verification | self[-\ ]?(?:checks?|verification|audit) | sanity[-\ ]?checks?
          | (?:само)?проверк[аи] | верификаци[яи] | сверка | prüfblock | (?:selbst|über|plausibilitäts)?prüfung | verifi(?:kation|zierung) | (?:selbst)?kontrolle
          | (?:auto)?(?:verificación|comprobaci(?:ón|ones)|vérifications?|contrôles?|verificação) | conferência | checagem ) (?:[^\p{L}]|s?-?block|$)
        | 验证 | 驗證 | 校验 | 核对 | 核验 | 自检 | 自查 | 検証 | 検算 | セルフチェック | 自己(?:チェック|点検) )").is_match(title)
}

/// One that begins a block if there are counts under it.
pub(super) fn may_name_a_block(title: &str) -> bool {
    regex!(r"(?i)check|v[eé]rif|valid|reconcil|tall(?:y|ies)|totals|counts|\bq[ac]\b|audit|footer|proof|evidence|контрол|итог|провер|prüf|kontroll|abgleich|control|contrôl|recuento|bilan|probe|核|验|検|检查|统计|確認|チェック|集計|照合").is_match(title)
}

pub(super) fn names_samples(text: &str) -> bool {
    regex!(r"(?i)выбор(?:к|оч)|пример|образ(?:ц|ец)|stichpr|beispiel|muestr(?:as?|eo)\b|ejemplo|échantillon(?:s|nage)?\b|exemple|sondage|tirés? au|amostra(?:s|gem)?\b|exemplo|抽样|抽查|抽检|样本|示例|样例|サンプル|抜き?取|無作為|ランダム|\bat random\b|\brandom(?:ly)?\b|\b(?:drew|drawn)\b|sortead|наугад|случайн|zuf[aä]ll|aleat[oó]ri|al azar|au hasard|aléatoire|ao acaso|随机|\bre-?(?:read|checked|opened)\b").is_match(text)
}

pub(super) fn names_buckets(label: &str) -> bool {
    regex!(r"(?i)^(?:(?:\p{L}+ )?(?:по|nach|pro|je|por|par|selon|según) \p{L}|распредел|разбивк|из них|verteilung|aufteilung|aufschlüss|davon|recuento|conteo|desglose|distribu|répartition|décompte|ventilation|contagem|按|各)|分类统计|分布|其中|内訳|別(?:件数|集計|内訳)?$").is_match(label)
}

pub(super) fn names_total(text: &str) -> bool {
    regex!(r"(?i)^n$|^Σ|\b(?:всего|итого|общее|insgesamt|gesamt\w*|au total|en total|no total|nombre total|número total)\b|^(?:обработано|verarbeitet|processed)$|总|總|共计|^共|合计|合計|総|処理件数|^件数|^全").is_match(text)
}

/// "Class totals afterwards" are about more than this pass's items.
pub(super) fn names_context(label: &str) -> bool {
    regex!(r"(?i)\b(?:afterwards?|after|before|so far|to date|overall|cumulative|running|previous(?:ly)?|now|whole|project|elsewhere|после|нарастающ\w+|danach|bisher|después|acumulad\w+|après|cumul\w*|após)\b|累计|累計").is_match(label)
}

/// Words that say that not every item is listed.
pub(super) fn declares_a_selection(text: &str) -> bool {
    regex!(r"(?xi)\b(?: top | first\ [0-9]+ | excerpt | extract | subset | selection | selected | shown | showing | examples? | samples? | highlights | truncated | abridged | worst | largest
        | (?:full|complete|whole|entire)\ (?:list|table|results?|data|set) | only | omitted | not\ (?:listed|repeated|reproduced) | the\ (?:rest|others?|remaining)
        | топ | первые | только | фрагмент | остальн\w+ | полный | auszug | nur | ersten | übrigen | vollständige\w* | primer[oa]s | s[oó]lo | extracto | resto | complet[ao]
        | premi[eè]re?s | extrait | seule?s?(?:ment)? | uniquement | complète | primeir[oa]s | apenas | somente | demais )\b | 前\ ?[0-9十] | 仅 | 只列 | 节选 | 其余 | 完整 | 上位 | 抜粋 | のみ | 一部 | 残り").is_match(text)
}

/// Words that say that the pass was only ever about some of its input.
/// "Only" says so if the items are a few of many.
pub(super) fn declares_a_subset(text: &str, is_a_few: bool) -> bool {
    let only = regex!(
        r"(?i)\b(?:only|top|sample of|только|nur|s[oó]lo|seule?s?|seulement|apenas|somente)\b|仅|只|のみ"
    );
    (is_a_few && only.is_match(text)) ||
    regex!(r"(?i)\b(?:subset|in[ -]scope|(?:pass|batch|artifact) (?:only )?covers|scope is|by design|подмножеств\w*|teilmenge|subconjunto|sous-ensemble)\b|子集|サブセット").is_match(text)
}

/// Items that were never worked on, and so have no row.
pub(super) fn names_unlisted(bucket: &str) -> bool {
    regex!(r"(?i)skip|defer|exclu|out of scope|remain|carried|not (?:\w+ed|shown)|un(?:changed|touched|processed|reviewed)|пропущ|отлож|übersprung|omitid|ignor|report[ée]|跳过|スキップ").is_match(bucket)
}

/// Items with nothing to say of them, which a list of findings leaves out.
pub(super) fn names_harmless(bucket: &str) -> bool {
    regex!(r"(?i)\b(?:ok|fine|clean|pass\w*|valid|compliant|healthy|good|success\w*|match\w*|no \w+|без \w+|ohne \w+|sin \w+|sans \w+|sem \w+)\b|正常|通过|問題なし").is_match(bucket)
}

pub(super) fn names_failure(bucket: &str) -> bool {
    let is_denied = regex!(r"(?i)^(?:no|not|non|without|без|ohne|sin|sans|sem)\b").is_match(bucket);
    !is_denied && regex!(r"(?i)\b(?:fail\w*|errors?|errored|crash\w*|broken|timed[ -]out|ошибк\w+|провал\w*|сбо\w+|fehler\w*|fehlgeschlagen|fall[oi]\w*|errores|échecs?|échoué\w*|erreurs?|erros?|falh\w+)\b|失败|错误|失敗|エラー|不合格").is_match(bucket)
}
