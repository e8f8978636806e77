"""A control is never pressed for one who asked for its opposite, or for its neighbour."""

import pytest

from cdpagent.core.view import Element
from tests.planners.still_page import acts_on, view_of

PAIRS = """
    Sign in/Sign up; Log in/Log out; Check in/Check out; Opt in/Opt out; Vote up/Vote down
    Follow/Unfollow; Follow/Following; Subscribe/Subscribed; Like/Dislike; Lock door/Unlock door
    Add to cart/Remove from cart; Add to cart/Add to wishlist; Move to inbox/Move to trash
    Mark as read/Mark as unread; Show details/Hide details; Open ticket/Close ticket
    Accept all/Reject all; Approve request/Deny request; Start timer/Stop timer
    Create account/Delete account; Save draft/Delete draft; Save changes/Discard changes
    Place order/Cancel order; Confirm booking/Cancel booking; Keep subscription/End subscription
    Upload file/Download file; Import contacts/Export contacts; Upgrade plan/Downgrade plan
    Join group/Leave group; Buy shares/Sell shares; Pay now/Pay later; Send money/Request money
    Next step/Previous step; Older posts/Newer posts; Delete photo/Delete album
    Enable alerts/Disable alerts; Reply/Reply all; Edit post/Report post; Add card/Remove card
    Transfer to savings/Transfer from savings; Make public/Make private; Send invite/Revoke invite
    Submit review/Delete review; Clear cart/View cart; Renew membership/Cancel membership
"""


@pytest.mark.parametrize("line", PAIRS.strip().splitlines())
def test_one_is_not_the_other(line):
    wrong = []
    for pair in line.strip().split("; "):
        for said, shown in (pair.split("/"), pair.split("/")[::-1]):
            view = view_of(Element(1, "button", shown))
            with_article = said.replace(" ", " my ", 1)
            for goal in {said, f"click {said}", f"please {with_article}"}:
                if any(move.control for move in acts_on(view, goal)):
                    wrong.append(f"{goal} pressed {shown}")
    assert not wrong
