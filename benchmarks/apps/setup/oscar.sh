#!/bin/bash
# An Oscar shop with made-up products and one customer. It sends no mail. Leaves seed/.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet django==5.2.20 django-oscar==4.2.1 django-haystack==3.4.0 \
  django-treebeard==7.0.3 sorl-thumbnail==12.11.0 whoosh==2.7.4
mkdir -p seed && cd seed
../venv/bin/django-admin startproject shop .
cat >> shop/settings.py <<'END'
import oscar
from oscar.defaults import *

INSTALLED_APPS = [*oscar.INSTALLED_APPS, "sorl.thumbnail"]
SITE_ID = 1
MIDDLEWARE.append("oscar.apps.basket.middleware.BasketMiddleware")
TEMPLATES[0]["DIRS"] = [BASE_DIR / "templates"]
TEMPLATES[0]["OPTIONS"]["context_processors"] += [
    "oscar.apps.search.context_processors.search_form",
    "oscar.apps.checkout.context_processors.checkout",
    "oscar.apps.communication.notifications.context_processors.notifications",
    "oscar.core.context_processors.metadata",
]
AUTHENTICATION_BACKENDS = ["oscar.apps.customer.auth_backends.EmailBackend"]
HAYSTACK_CONNECTIONS = {"default": {
    "ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": str(BASE_DIR / "index"),
}}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
MEDIA_ROOT, MEDIA_URL = BASE_DIR / "media", "/media/"
OSCAR_SHOP_NAME = "Corner Shop"
END
cat > shop/urls.py <<'END'
from django.apps import apps
from django.conf import settings
from django.conf.urls.static import static
from django.urls import include, path

urlpatterns = [
    path("i18n/", include("django.conf.urls.i18n")),
    path("", include(apps.get_app_config("oscar").urls[0])),
    *static(settings.MEDIA_URL, document_root=settings.MEDIA_ROOT),
]
END
# The stock pages load jQuery from the internet, and link to payment plug-ins there.
mkdir -p templates/oscar/checkout
cat > templates/oscar/base.html <<'END'
{% extends "oscar/base.html" %}{% load static %}
{% block cdn_scripts %}<script src="{% static 'oscar/js/jquery/jquery.min.js' %}"></script>{% endblock %}
END
cat > templates/oscar/checkout/payment_details.html <<'END'
{% extends "oscar/checkout/payment_details.html" %}
{% block payment_details_content %}<p>You pay on delivery.</p>
<a id="view_preview" href="{% url 'checkout:preview' %}" class="btn btn-primary btn-lg">Continue</a>{% endblock %}
END
mkdir media
cp ../venv/lib/*/site-packages/oscar/static/oscar/img/image_not_found.jpg media
manage() { ../venv/bin/python manage.py "$@" --verbosity 0; }
manage migrate
manage shell <<'END'
from django.contrib.auth.models import User
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.core.loading import get_model


def make(model, **fields):
    return get_model(*model.split(".")).objects.create(**fields)


sam = User.objects.create_user("sam", "sam@example.com", "maple-river-42", first_name="Sam", last_name="Lee")
britain = make("address.Country", iso_3166_1_a2="GB", printable_name="United Kingdom", is_shipping_country=True)
make("address.UserAddress", user=sam, first_name="Sam", last_name="Lee", line1="12 Mill Road",
     line4="Leeds", postcode="LS1 4AB", country=britain)
goods, partner = make("catalogue.ProductClass", name="Goods"), make("partner.Partner", name="Depot")
basket = make("basket.Basket", owner=sam)
for title, category, price, stock, text, wanted in [
    ("Blue Enamel Mug", "Kitchen", "8.50", 14, "Holds half a pint. Wash it by hand.", 1),
    ("Cast Iron Teapot", "Kitchen", "32.00", 6, "Makes four cups and keeps them warm.", 0),
    ("Linen Apron", "Kitchen", "18.00", 0, "One size, with two pockets.", 0),
    ("Copper Watering Can", "Garden", "24.00", 9, "A long spout for pots on high shelves.", 0),
    ("Leather Gardening Gloves", "Garden", "12.00", 20, "Thick enough for roses.", 1),
    ("Wool Picnic Blanket", "Garden", "45.00", 3, "Has a waterproof back.", 0),
]:
    product = make("catalogue.Product", title=title, description=text, product_class=goods)
    product.categories.add(create_from_breadcrumbs(category))
    record = make("partner.StockRecord", product=product, partner=partner, partner_sku=product.slug,
                  price=price, num_in_stock=stock)
    if wanted:
        make("basket.Line", basket=basket, product=product, stockrecord=record, quantity=wanted,
             line_reference=f"{product.pk}_{record.pk}", price_excl_tax=price, price_incl_tax=price)
make("wishlists.WishList", owner=sam, name="Birthday")
END
manage rebuild_index --noinput
