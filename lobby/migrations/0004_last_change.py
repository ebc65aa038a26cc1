from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lobby", "0003_invitations")]

    operations = [migrations.RenameModel("Edition", "LastChange")]
