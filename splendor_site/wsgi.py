from django.core.wsgi import get_wsgi_application

from splendor_site.ops.serving.chunks import measuring

application = measuring(get_wsgi_application())
