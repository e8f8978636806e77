import gc
import weakref

from cdpagent.speech import models
from cdpagent.speech.lineup import Lineup
from cdpagent.speech.voice import make_synthesiser
from cdpagent.storage.settings import Settings


async def test_a_loaded_voice_is_kept_until_it_is_replaced_and_then_freed_at_once():
    lineup, settings = Lineup(make_synthesiser), Settings()
    lineup.choose(["piper"], settings, 0)
    await lineup.providers[0].warm_up()
    loaded = weakref.ref(lineup.providers[0])
    assert not lineup.choose(["piper"], Settings(groq_url="http://127.0.0.1:1"), 1)
    assert lineup.choose(["espeak", "piper"], settings, 1)
    assert lineup.providers[1] is loaded()
    gc.disable()
    try:
        other = Settings(piper_voice=str(models.piper_file(settings.piper_voice)))
        assert lineup.choose(["espeak", "piper"], other, 1)
        assert loaded() is None
    finally:
        gc.enable()
