#!/bin/bash
# Wagtail with the made-up site of a village hall. It sends no mail. Leaves seed/.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet django==5.2.20 wagtail==8.1.1
mkdir -p seed && cd seed
../venv/bin/wagtail start hall . > /dev/null
cat >> hall/settings/dev.py <<'END'
WAGTAIL_SITE_NAME = "Village Hall"
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_ENABLE_WHATS_NEW_BANNER = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
WAGTAILEMBEDS_FINDERS = []
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
END
cat >> home/models.py <<'END'
    subpage_types = ["Article"]


from wagtail.fields import RichTextField


class Article(Page):
    summary = models.CharField(max_length=200, blank=True)
    body = RichTextField(blank=True)
    content_panels = Page.content_panels + ["summary", "body"]
    subpage_types = []
END
echo '<title>{{ page.title }}</title><h1>{{ page.title }}</h1>' > home/templates/home/home_page.html
cat > home/templates/home/article.html <<'END'
{% load wagtailcore_tags %}<title>{{ page.title }}</title>
<h1>{{ page.title }}</h1><p>{{ page.summary }}</p>{{ page.body|richtext }}
END
manage() { ../venv/bin/python manage.py "$@" --verbosity 0; }
manage makemigrations home
manage migrate
manage shell <<'END'
from django.contrib.auth.models import User
from home.models import Article, HomePage

sam = User.objects.create_superuser("sam", "sam@example.com", "maple-river-42", first_name="Sam", last_name="Lee")
for title, live, summary, body in [
    ("Summer fair", True, "Stalls and games on the green", "The fair opens on Saturday at noon."),
    ("Yoga classes", True, "Every Tuesday in the main hall", "Bring your own mat."),
    ("Roof appeal", False, "Help us mend the roof", "We have raised half of the money."),
    ("Winter quiz", True, "Teams of four", "The quiz starts at seven."),
    ("Hiring the hall", True, "Rooms and prices", "The hall seats eighty people."),
]:
    page = Article(title=title, live=False, owner=sam, summary=summary, body=f'<p data-block-key="a">{body}</p>')
    HomePage.objects.get().add_child(instance=page)
    revision = page.save_revision(user=sam, log_action=True)
    if live:
        revision.publish(user=sam)
END
manage update_index
