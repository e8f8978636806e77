#!/bin/bash
# Django's admin site over a small made-up shop. Run in an empty folder; leaves seed/ in it.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet django==5.2.20
mkdir -p seed/shop && cd seed && touch shop/__init__.py
../venv/bin/django-admin startproject office .
echo 'INSTALLED_APPS.append("shop")' >> office/settings.py
cat > shop/models.py <<'END'
from django.db import models


class Customer(models.Model):
    name = models.CharField(max_length=60)
    email = models.EmailField()
    city = models.CharField(max_length=60)
    active = models.BooleanField(default=True)
    notes = models.TextField(blank=True)

    def __str__(self):
        return self.name


class Product(models.Model):
    name = models.CharField(max_length=60)
    price = models.DecimalField(max_digits=7, decimal_places=2)
    stock = models.PositiveIntegerField(default=0)

    def __str__(self):
        return self.name


class Order(models.Model):
    STATUSES = {"new": "New", "paid": "Paid", "shipped": "Shipped"}
    customer = models.ForeignKey(Customer, models.CASCADE)
    status = models.CharField(max_length=10, choices=STATUSES, default="new")
    due_date = models.DateField()

    def __str__(self):
        return f"Order {self.pk}"
END
cat > shop/admin.py <<'END'
from django.contrib import admin

from shop.models import Customer, Order, Product

admin.site.register(
    Customer, list_display=["name", "email", "city", "active"], list_filter=["city", "active"],
    search_fields=["name", "email"], ordering=["name"],
)
admin.site.register(
    Product, list_display=["name", "price", "stock"], list_editable=["stock"], ordering=["name"]
)
admin.site.register(
    Order, list_display=["__str__", "customer", "status", "due_date"], list_filter=["status"],
    autocomplete_fields=["customer"],
)
END
manage() { ../venv/bin/python manage.py "$@" --verbosity 0; }
manage makemigrations shop
manage migrate
manage shell <<'END'
from django.contrib.auth.models import User
from shop.models import Customer, Order, Product

User.objects.create_superuser("sam", "sam@example.com", "maple-river-42")
for day, (name, city, status) in enumerate([
    ("Alice Reed", "Leeds", "new"), ("Ben Carter", "York", "paid"), ("Clara Moss", "Bath", "new"),
    ("David Stone", "Leeds", "new"), ("Emma Field", "York", "shipped"),
    ("Frank Hill", "Bath", None), ("Grace Wood", "Leeds", "paid"),
], 10):
    customer = Customer.objects.create(
        name=name, city=city, email=name.split()[0].lower() + "@example.com",
        notes="Prefers morning delivery. Call on Friday.",
    )
    if status:
        Order.objects.create(customer=customer, status=status, due_date=f"2031-03-{day}")
for name, price, stock in [("Blue Mug", 9, 14), ("Desk Lamp", 26, 3), ("Oak Shelf", 61, 0)]:
    Product.objects.create(name=name, price=price, stock=stock)
END
