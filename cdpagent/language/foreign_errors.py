"""How a page in another language says that something has failed. Model-labelled."""

import re

FOREIGN_ERROR = re.compile(
    r"^\W*(fehler|erreur|errore|erro|fout|fel|fejl|feil|virhe|błąd|chyba|hiba|eroare|hata|lỗi"
    r"|ошибка|помилка|σφάλμα|خطأ|שגיאה|त्रुटि|échec)\b"
    r"|\b(fehlgeschlagen|a échoué|no se (pudo|ha podido)|non riuscit[oa]|não foi possível|mislukt"
    r"|misslyckades|nie udało się|не удалось|başarısız|gagal)\b"
    r"|エラー|失敗|失败|错误|錯誤|오류|실패",
    re.IGNORECASE,
)
