from cdpagent.language.ranking import rank


def test_a_rare_word_outweighs_a_common_one_and_stop_words_weigh_nothing():
    passages = ["Shipping costs", "Shipping times", "Returning a parcel", "What is the point?"]
    costs, times, returning, point = rank("what is the shipping for returns", passages)
    assert returning > costs == times > point == 0


def test_a_lone_passage_still_matches():
    assert rank("refunds", ["Refund policy"])[0] > 0
    assert rank("refunds", []) == []
    assert rank("", ["Refund policy"]) == [0]
